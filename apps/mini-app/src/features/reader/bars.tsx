import {
  ALargeSmall,
  ArrowLeft,
  Bookmark,
  ChevronLeft,
  ChevronRight,
  List,
  Search,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { goBack } from '../../ui/visit';
import type { OwnMark } from './keeping/use-marks';
import type { Jump, OpenBook } from './open-book';
import type { OpenSheet } from './sheets/sheets';
import { spotName } from './wording';

const SLIDER_STEPS = 1000;
const ZOOM_STEP = 1.4;

function bookmarksOn({ book, position, marks }: OpenBook): OwnMark[] {
  return marks.all.filter(
    ({ kind, place }) => kind === 'bookmark' && place.format === book.format && position.shows(place),
  );
}

/** What stays on the page while the bars are away. */
export function Margins({ onTap, ...open }: OpenBook & { onTap: () => void }): ReactNode {
  const { t } = useTranslation('reader');
  const { book, position } = open;
  return (
    <>
      <button type="button" className="reader-head" title={t('bar.controls')} onClick={onTap}>
        <bdi>{position.chapter?.title ?? book.title}</bdi>
        {bookmarksOn(open).length > 0 && <Bookmark />}
      </button>
      <p className="reader-foot">
        <span>{position.minutesLeft ? t('bar.timeLeft', { minutes: position.minutesLeft }) : null}</span>
        <span>{spotName(position.isLast ? { ...position, progress: 1 } : position, position.pageCount)}</span>
      </p>
    </>
  );
}

export function TopBar({ onOpen, ...open }: OpenBook & { onOpen: (sheet: OpenSheet) => void }): ReactNode {
  const { t } = useTranslation(['reader', 'app']);
  const { book, view, position, marks } = open;
  const bookmarks = bookmarksOn(open);
  function toggleBookmark(): void {
    const { place, progress, chapter } = position;
    host.haptic('selection');
    for (const { id } of bookmarks) marks.remove(id);
    if (bookmarks.length === 0)
      marks.add({
        kind: 'bookmark',
        place,
        progress,
        text: place.text ?? '',
        chapter: chapter?.title,
      });
  }
  return (
    <header className="reader-bar top">
      {!host.buttons && (
        <Button
          look="round"
          icon={ArrowLeft}
          data-turns-with-text
          aria-label={t('app:common.back')}
          onClick={goBack}
        />
      )}
      <Button
        look="round"
        icon={List}
        aria-label={t('bar.contents')}
        onClick={() => onOpen({ name: 'contents' })}
      />
      <bdi>{book.title}</bdi>
      {view.textOf && (
        <Button
          look="round"
          icon={Search}
          aria-label={t('bar.search')}
          onClick={() => onOpen({ name: 'search' })}
        />
      )}
      <Button
        look="round"
        icon={ALargeSmall}
        aria-label={t('bar.appearance')}
        onClick={() => onOpen({ name: 'appearance' })}
      />
      <Button
        look="round"
        icon={Bookmark}
        aria-label={t('bar.bookmark')}
        aria-pressed={bookmarks.length > 0}
        onClick={toggleBookmark}
      />
    </header>
  );
}

export function BottomBar({ book, view, position, onJump }: OpenBook & { onJump: Jump }): ReactNode {
  const { t } = useTranslation('reader');
  const slider = useRef<HTMLInputElement>(null);
  const [dragged, setDragged] = useState<number>();
  const { pageCount } = position;
  const steps = pageCount ?? SLIDER_STEPS;
  const value = dragged ?? Math.round(position.progress * steps);
  const name = spotName(
    { place: { format: book.format, section: value }, progress: value / steps },
    pageCount,
  );
  const chapter =
    dragged === undefined
      ? position.chapter
      : view.chapters.filter(({ section }) => view.progressAt(section, 0) <= value / steps).at(-1);

  // React's `onChange` fires all through a drag. The element's own event waits for its end.
  const release = useEffectEvent(() => {
    onJump({ progress: Number(slider.current?.value) / steps });
    setDragged(undefined);
  });
  useEffect(() => {
    const closing = new AbortController();
    slider.current?.addEventListener('change', () => release(), closing);
    return () => closing.abort();
  }, []);

  const [Previous, Next] = book.rightToLeft ? [ChevronRight, ChevronLeft] : [ChevronLeft, ChevronRight];
  return (
    <footer className="reader-bar bottom" data-repeats>
      <p>
        <bdi>{chapter?.title}</bdi>
        <span>{name}</span>
      </p>
      <div dir={book.rightToLeft ? 'rtl' : 'ltr'}>
        <Button look="round" icon={Previous} aria-label={t('bar.previous')} onClick={() => view.turn(-1)} />
        <input
          ref={slider}
          type="range"
          max={pageCount ? pageCount - 1 : steps}
          value={value}
          aria-label={t('bar.position')}
          aria-valuetext={name}
          onInput={({ currentTarget }) => setDragged(Number(currentTarget.value))}
        />
        <Button look="round" icon={Next} aria-label={t('bar.next')} onClick={() => view.turn(1)} />
        {view.zoomBy && (
          <>
            <Button
              look="round"
              icon={ZoomOut}
              aria-label={t('bar.zoomOut')}
              onClick={() => view.zoomBy?.(1 / ZOOM_STEP)}
            />
            <Button
              look="round"
              icon={ZoomIn}
              aria-label={t('bar.zoomIn')}
              onClick={() => view.zoomBy?.(ZOOM_STEP)}
            />
          </>
        )}
      </div>
    </footer>
  );
}
