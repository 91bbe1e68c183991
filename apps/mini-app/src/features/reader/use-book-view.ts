import type { BookParts } from '@anaquel/contracts';
import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { Appearance } from './appearance';
import type { BookView, Spot, ViewEvents } from './views/book-view';
import { openView } from './views/open-view';

interface Setting {
  book: BookParts;
  start: Spot;
  appearance: Appearance;
  events: ViewEvents;
  onFailure(error: Error): void;
}

/** Opens the book in `stage`. Undefined until its first page is there. */
export function useBookView(stage: RefObject<HTMLElement | null>, setting: Setting): BookView | undefined {
  const [view, setView] = useState<BookView>();
  const latest = useEffectEvent(() => setting);
  const { book, appearance } = setting;

  useEffect(() => {
    let [isOpen, isClosed] = [false, false];
    const opening = openView(stage.current as HTMLElement, book, {
      // Opening a book is not moving in it.
      moved: (position, cause) => latest().events.moved(position, isOpen ? cause : 'layout'),
      ended: () => latest().events.ended(),
      tappedMiddle: () => latest().events.tappedMiddle(),
      tappedHighlight: (id) => latest().events.tappedHighlight(id),
      tappedLink: (link) => latest().events.tappedLink(link),
      selected: (passage) => latest().events.selected(passage),
      pressed: (event) => latest().events.pressed(event),
      failed: (error) => latest().events.failed(error),
    });
    opening
      .then(async (opened) => {
        opened.setAppearance(latest().appearance);
        await opened.goTo(latest().start);
        isOpen = true;
        setView(opened);
      })
      .catch((error: Error) => isClosed || latest().onFailure(error));
    return () => {
      isClosed = true;
      opening.then(
        (opened) => opened.destroy(),
        () => undefined,
      );
    };
  }, [stage, book]);
  // The view opens with the appearance of the moment, and is told only of changes.
  const restyle = useEffectEvent(() => view?.setAppearance(appearance));
  useEffect(() => restyle(), [appearance]);
  return view;
}
