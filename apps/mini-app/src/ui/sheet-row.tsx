import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Sheet } from './sheet';

interface SheetRowProps {
  icon: LucideIcon;
  title: string;
  value?: string | null;
  children: (close: () => void) => ReactNode;
}

/** A row of Settings that opens a sheet. */
export function SheetRow({ icon: Icon, title, value, children }: SheetRowProps): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <div>
      <button type="button" className="row opens-sheet" onClick={() => setOpen(true)}>
        <Icon />
        <span>
          {title}
          {value && <bdi className="muted">{value}</bdi>}
        </span>
        <ChevronRight className="directional muted" />
      </button>
      {open && (
        <Sheet title={title} onClose={close}>
          {children(close)}
        </Sheet>
      )}
    </div>
  );
}
