import { Copy, NotebookPen, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { isAccessRefusal } from '../../api/client';
import { useMe } from '../../api/session';
import { Button } from '../../ui/button';
import { ColorChoice } from './color-choice';
import { outboxOf } from './keeping/outbox';
import type { PlaceKeeper } from './keeping/place-keeper';
import type { Jump, OpenBook } from './open-book';
import type { Highlight, Passage, Spot } from './views/book-view';
import { spotName } from './wording';

export function WayBack({
  position,
  spot,
  onClick,
}: OpenBook & { spot: Spot; onClick: () => unknown }): ReactNode {
  const { t } = useTranslation('reader');
  const place = spotName(spot, position.pageCount);
  return (
    <button
      type="button"
      className="reader-way-back"
      aria-label={t('bar.backTo', { place })}
      onClick={onClick}
    >
      <Undo2 />
      {place}
    </button>
  );
}

export function Elsewhere({
  book,
  position,
  keeper,
  onJump,
}: OpenBook & { keeper: PlaceKeeper; onJump: Jump }): ReactNode {
  const { t } = useTranslation('reader');
  const other = useSyncExternalStore(keeper.subscribe, keeper.elsewhere);
  if (!other) return null;
  const pages = other.place?.format === book.format ? position.pageCount : undefined;
  return (
    <div className="reader-card" role="alert">
      <p>
        {t('elsewhere.text', { place: spotName(other, pages) })}
        <bdi className="muted">{other.device}</bdi>
      </p>
      <Button onClick={() => keeper.settle('stay')}>{t('elsewhere.stay')}</Button>
      <Button
        onClick={() => {
          keeper.settle('go');
          onJump({ place: other.place, progress: other.progress });
        }}
      >
        {t('elsewhere.go')}
      </Button>
    </div>
  );
}

/** Says once why the place is not being saved, and goes when it is, or when dismissed. */
export function Unsaved(): ReactNode {
  const { t } = useTranslation(['reader', 'app']);
  const readerId = useMe().id;
  const [reason, setReason] = useState<'offline' | 'signedOut'>();
  const [dismissed, setDismissed] = useState<typeof reason>();
  useEffect(
    () =>
      outboxOf(readerId).listen({
        held: (error) => setReason(error ? (isAccessRefusal(error) ? 'signedOut' : 'offline') : undefined),
      }),
    [readerId],
  );
  if (!reason || reason === dismissed) return null;
  return (
    <div className="reader-card" role="status">
      <p>{t(`unsaved.${reason}`)}</p>
      <Button onClick={() => setDismissed(reason)}>{t('app:common.close')}</Button>
    </div>
  );
}

export function SelectionBar({
  view,
  position,
  marks,
  passage,
  onNote,
}: OpenBook & { passage: Passage; onNote: (id: string) => void }): ReactNode {
  const { t } = useTranslation('reader');
  function highlight(color: Highlight['color']): string {
    view.clearSelection();
    return marks.add({
      ...passage,
      kind: 'highlight',
      color,
      chapter: position.chapter?.title,
    });
  }
  return (
    // A press here must leave the text selected.
    <div className="reader-pill" role="toolbar" onMouseDown={(event) => event.preventDefault()}>
      <ColorChoice onChoose={highlight} />
      <Button
        look="round"
        icon={NotebookPen}
        aria-label={t('marks.note')}
        onClick={() => onNote(highlight('yellow'))}
      />
      {isSecureContext && (
        <Button
          look="round"
          icon={Copy}
          aria-label={t('marks.copy')}
          onClick={() =>
            void navigator.clipboard.writeText(passage.text).then(
              () => view.clearSelection(),
              () => undefined,
            )
          }
        />
      )}
    </div>
  );
}
