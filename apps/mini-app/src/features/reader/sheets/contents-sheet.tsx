import { Bookmark, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../../ui/button';
import { Sheet } from '../../../ui/sheet';
import { HIGHLIGHT_INKS } from '../appearance';
import type { Jump, OpenBook } from '../open-book';
import { spotName } from '../wording';
import { NotesActions } from './from-shelves';

type Props = OpenBook & { onJump: Jump };

function reveal(row: HTMLElement | null): void {
  // The sheet opens after its rows are made.
  requestAnimationFrame(() => row?.scrollIntoView({ block: 'nearest' }));
}

function Chapters({ view, position, onJump }: Props): ReactNode {
  return (
    <ul className="reader-list">
      {view.chapters.map((chapter, index) => (
        <li key={index} ref={chapter === position.chapter ? reveal : undefined}>
          <button
            type="button"
            dir="auto"
            style={{ paddingInlineStart: `${Math.min(chapter.depth, 4)}rem` }}
            aria-current={chapter === position.chapter}
            onClick={() => onJump(chapter)}
          >
            {chapter.title}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Notes({ book, position, marks, onJump }: Props): ReactNode {
  const { t } = useTranslation('reader');
  if (marks.all.length === 0) return <p className="muted">{t('marks.none')}</p>;
  return (
    <ul className="reader-list">
      {marks.all.map(({ id, kind, place, progress, chapter, text, color = 'yellow', note }) => (
        <li key={id}>
          <button type="button" onClick={() => onJump({ place, progress })}>
            <small>
              {kind === 'bookmark' && <Bookmark />}
              <bdi>{chapter}</bdi>
              <span>
                {spotName({ place, progress }, place.format === book.format ? position.pageCount : undefined)}
              </span>
            </small>
            <q dir="auto" data-kind={kind} style={{ borderColor: HIGHLIGHT_INKS[color] }}>
              {text}
            </q>
            {note && <span dir="auto">{note}</span>}
          </button>
          <Button
            look="round"
            icon={Trash2}
            aria-label={t('marks.remove')}
            onClick={() => marks.remove(id)}
          />
        </li>
      ))}
    </ul>
  );
}

export function ContentsSheet({ onClose, ...props }: Props & { onClose: () => void }): ReactNode {
  const { t } = useTranslation('reader');
  const hasChapters = props.view.chapters.length > 0;
  const [showsNotes, setShowsNotes] = useState(!hasChapters);
  return (
    <Sheet title={props.book.title} onClose={onClose}>
      {hasChapters && (
        <div className="reader-tabs">
          <button type="button" aria-pressed={!showsNotes} onClick={() => setShowsNotes(false)}>
            {t('bar.contents')}
          </button>
          <button type="button" aria-pressed={showsNotes} onClick={() => setShowsNotes(true)}>
            {t('marks.title')}
          </button>
        </div>
      )}
      {showsNotes ? <Notes {...props} /> : <Chapters {...props} />}
      {showsNotes && props.marks.all.length > 0 && navigator.onLine && (
        <NotesActions bookId={props.book.bookId} />
      )}
    </Sheet>
  );
}
