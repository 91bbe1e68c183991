import type { ReactNode } from 'react';

export type Pair = [name: string, value: ReactNode];

interface PairsProps {
  /** `facts` and `readings` take a line each; `figures` are large numbers, each under its name. */
  look: 'facts' | 'readings' | 'figures';
  pairs: Pair[];
}

/** Names with their values. */
export function Pairs({ look, pairs }: PairsProps): ReactNode {
  if (pairs.length === 0) return null;
  return (
    <dl className={look}>
      {pairs.map(([name, value], index) => (
        <div key={index}>
          {/* A reading's name can be a title, which is cut short at its own end. */}
          <dt dir={look === 'readings' ? 'auto' : undefined}>{name}</dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
}
