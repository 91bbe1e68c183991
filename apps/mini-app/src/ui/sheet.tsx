import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button';
import { closeOnBack } from './visit';

interface SheetProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open while it is rendered. On a phone it rises from the bottom edge. */
export function Sheet({ title, onClose, children }: SheetProps): ReactNode {
  const { t } = useTranslation();
  const dialog = useRef<HTMLDialogElement>(null);
  // Selecting text and letting go outside the sheet also counts as a click on the backdrop.
  const pressed = useRef<EventTarget>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus({ preventScroll: true });
  }, []);
  useEffect(() => closeOnBack(() => dialog.current?.close()), []);

  return (
    <dialog
      ref={dialog}
      className="sheet"
      aria-label={title}
      onClose={onClose}
      onPointerDown={({ target }) => (pressed.current = target)}
      onClick={({ target }) => target === dialog.current && target === pressed.current && onClose()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <Button look="round" icon={X} aria-label={t('common.close')} onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
