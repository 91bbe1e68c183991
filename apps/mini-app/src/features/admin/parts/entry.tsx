import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

type Tone = 'good' | 'warn' | 'bad' | 'plain';

export function StateLabel({ tone, children }: { tone: Tone; children: string }): ReactNode {
  return (
    <span className="state" data-tone={tone}>
      {children}
    </span>
  );
}

export interface SummaryProps {
  lead?: ReactNode;
  title: string;
  state?: ReactNode;
  lines?: ReactNode[];
}

function Summary({ lead, title, state, lines = [] }: SummaryProps): ReactNode {
  return (
    <>
      {lead}
      <span className="entry-text">
        <strong dir="auto">{title}</strong>
        {lines.map((line, index) => line && <span key={index}>{line}</span>)}
      </span>
      {state}
    </>
  );
}

/** A row of a list. Its children are its buttons. */
export function Entry({ children, ...summary }: SummaryProps & { children?: ReactNode }): ReactNode {
  return (
    <li className="entry">
      <div className="entry-summary">
        <Summary {...summary} />
      </div>
      <div className="actions">{children}</div>
    </li>
  );
}

interface EditableEntryProps extends SummaryProps {
  editor: (close: () => void) => ReactNode;
}

export function EditableEntry({ editor, ...summary }: EditableEntryProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        className="entry entry-summary"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Summary {...summary} />
        <ChevronRight className="directional muted" />
      </button>
      {open && editor(() => setOpen(false))}
    </li>
  );
}
