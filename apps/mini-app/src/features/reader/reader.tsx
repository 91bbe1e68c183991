import type { BookParts, Reading } from '@anaquel/contracts';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { codeOf } from '../../api/client';
import { refresh } from '../../api/query-client';
import { useMe } from '../../api/session';
import { Spinner } from '../../ui/spinner';
import { toast } from '../../ui/toast';
import { useAppearance } from './appearance';
import { BottomBar, Margins, TopBar } from './bars';
import { outboxOf } from './keeping/outbox';
import { PlaceKeeper } from './keeping/place-keeper';
import { useMarks } from './keeping/use-marks';
import { stepOfKey } from './keys';
import { Elsewhere, SelectionBar, Unsaved, WayBack } from './prompts';
import { type OpenSheet, Sheets } from './sheets/sheets';
import { useBookView } from './use-book-view';
import { useImmersion } from './use-immersion';
import type { Passage, Position, Spot, Target, ViewEvents } from './views/book-view';
import { readLink } from './views/links';

/** After this many turns the reader has settled in, and is no longer offered the way back. */
const WAY_BACK_TURNS = 5;

interface ReaderProps {
  book: BookParts;
  reading: Reading;
  onFileChanged: () => void;
  onFailure: (error: Error) => void;
}

export function Reader({ book, reading, onFileChanged, onFailure }: ReaderProps): ReactNode {
  const { t } = useTranslation('reader');
  const readerId = useMe().id;
  const stage = useRef<HTMLDivElement>(null);
  const [keeper] = useState(() => new PlaceKeeper(readerId, book.bookId, reading));
  const [appearance, chooseAppearance] = useAppearance();
  const marks = useMarks(book.bookId);
  const [position, setPosition] = useState<Position>();
  const [showsBars, setShowsBars] = useState(false);
  const [sheet, setSheet] = useState<OpenSheet | null>(null);
  const [selection, setSelection] = useState<Passage | null>(null);
  const [found, setFound] = useState<Passage | null>(null);
  const [wayBack, setWayBack] = useState<{ spot: Spot; turns: number } | null>(null);

  function failed(error: Error): void {
    if (codeOf(error) === 'file-changed') onFileChanged();
    else toast(error);
  }

  function jump(target: Target, match?: Passage): void {
    const from = position;
    setSheet(null);
    setShowsBars((old) => old && !sheet);
    setFound(match ?? null);
    view
      ?.goTo(target)
      .then(() => setWayBack((old) => (old?.turns === 0 || !from ? old : { spot: from, turns: 0 })), failed);
  }

  const events: ViewEvents = {
    moved(next, cause) {
      setPosition(next);
      if (cause === 'layout') return;
      // Looking at the last page is not finishing the book; reading up to it is.
      keeper.moveTo({
        place: next.place,
        progress: cause === 'turn' && next.isLast && !wayBack ? 1 : next.progress,
      });
      if (cause === 'jump') return;
      setShowsBars(false);
      setFound(null);
      setWayBack((old) => (old && old.turns < WAY_BACK_TURNS ? { ...old, turns: old.turns + 1 } : null));
    },
    ended() {
      keeper.moveTo({ place: position?.place, progress: 1 });
      void outboxOf(readerId)
        .save()
        .then(() => refresh('GET /books/:id/reading'));
      setSheet({ name: 'end' });
    },
    tappedMiddle: () => setShowsBars(!showsBars),
    tappedHighlight: (id) => setSheet({ name: 'highlight', id }),
    tappedLink(element) {
      if (!view) return;
      readLink(view, element, position?.place.section).then(
        (link) => ('url' in link || link.note ? setSheet({ name: 'link', link }) : jump(link.destination)),
        failed,
      );
    },
    selected: setSelection,
    pressed(event) {
      if (sheet) return;
      if (event.key === 'Escape') setShowsBars(!showsBars);
      const step = stepOfKey(event, book.rightToLeft);
      if (!step) return;
      event.preventDefault();
      view?.turn(step);
    },
    failed,
  };
  const view = useBookView(stage, { book, start: keeper.start, appearance, events, onFailure });
  const press = useEffectEvent((event: KeyboardEvent) => events.pressed(event));
  const highlights = useMemo(
    () => [
      ...marks.all.filter(({ kind, place }) => kind === 'highlight' && place.format === book.format),
      ...(found ? [{ ...found, id: '', color: 'blue' as const }] : []),
    ],
    [marks.all, found, book.format],
  );

  useImmersion(book.title, appearance.theme);
  useEffect(() => view?.setHighlights(highlights), [view, highlights]);
  useEffect(() => {
    const closing = new AbortController();
    addEventListener('keydown', (event) => press(event), closing);
    return () => {
      closing.abort();
      void outboxOf(readerId)
        .save()
        .then(() => refresh('GET /revision'));
    };
  }, [readerId]);

  const open = view && position && { book, view, position, marks };
  return (
    <main className="reader" data-layout={book.layout} data-bars={showsBars} aria-busy={!open}>
      <h1 className="visually-hidden">{book.title}</h1>
      <div className="reader-stage" ref={stage} />
      {!open && <Spinner page />}
      {open && (
        <>
          <Margins {...open} onTap={() => setShowsBars(!showsBars)} />
          {wayBack && (
            <WayBack
              {...open}
              spot={wayBack.spot}
              onClick={() => view.goTo(wayBack.spot).then(() => setWayBack(null), failed)}
            />
          )}
          <TopBar {...open} onOpen={setSheet} />
          <BottomBar {...open} onJump={jump} />
          <div className="reader-prompts">
            <Unsaved />
            <Elsewhere {...open} keeper={keeper} onJump={jump} />
            {selection && (
              <SelectionBar
                {...open}
                passage={selection}
                onNote={(id) => setSheet({ name: 'highlight', id })}
              />
            )}
            {position.needsTurn && (
              <button type="button" className="reader-pill" onClick={() => view.turn(1)}>
                {t('bar.continue')}
              </button>
            )}
          </div>
          <Sheets
            {...open}
            sheet={sheet}
            appearance={appearance}
            onChoose={chooseAppearance}
            onJump={jump}
            onClose={() => setSheet(null)}
          />
        </>
      )}
    </main>
  );
}
