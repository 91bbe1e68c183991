import type { ReactNode } from 'react';
import { reveal } from '../../ui/error-state';

export function RefusalNotice({ text }: { text: string | null }): ReactNode {
  return (
    text && (
      <p ref={reveal} className="notice" role="alert">
        {text}
      </p>
    )
  );
}
