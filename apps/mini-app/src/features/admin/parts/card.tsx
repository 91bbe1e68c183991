import { type ReactNode, useId } from 'react';

interface CardProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Card({ title, aside, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <header>
        <h2 id={id} dir="auto">
          {title}
        </h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Names with their values, one on each line. */
export function Readings({ readings }: { readings: [name: string, value: string][] }): ReactNode {
  if (readings.length === 0) return null;
  return (
    <dl className="readings">
      {readings.map(([name, value], index) => (
        <div key={index}>
          <dt dir="auto">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Large numbers, each under its name. */
export function Figures({ figures }: { figures: [name: string, value: string][] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
