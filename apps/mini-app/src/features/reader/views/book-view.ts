import type { Chapter, Mark, MarkContent, Place } from '@anaquel/contracts';
import type { Appearance } from '../appearance';

/** `progress` stands in when the place is unknown, or cannot be found in this file. */
export interface Spot {
  place?: Place | null;
  progress: number;
}

export type Target = Spot | Pick<Chapter, 'section' | 'anchor'>;
export type Passage = Pick<MarkContent, 'place' | 'end' | 'text' | 'progress'>;
export type Highlight = Pick<Mark, 'id' | 'place' | 'end' | 'text' | 'color'>;
export type Step = 1 | -1;

/** What is on the screen. */
export interface Position extends Spot {
  place: Place;
  chapter: Chapter | undefined;
  /** In flowing text, until the chapter ends. */
  minutesLeft?: number;
  /** Where pages are fixed. */
  pageCount?: number;
  /** The book's last page. */
  isLast: boolean;
  /** Scrolling has reached the end of a section. */
  needsTurn?: boolean;
  shows(place: Place): boolean;
}

export interface ViewEvents {
  /** `layout`: the same place has been laid out anew. */
  moved(position: Position, cause: 'turn' | 'jump' | 'layout'): void;
  /** The reader turned the last page. */
  ended(): void;
  tappedMiddle(): void;
  tappedHighlight(id: string): void;
  tappedLink(link: HTMLElement | SVGElement): void;
  selected(passage: Passage | null): void;
  /** Keys that are pressed in a book's frame do not reach the app by themselves. */
  pressed(event: KeyboardEvent): void;
  /** A page could not be fetched. The last one stays. */
  failed(error: Error): void;
}

/** Shows a book in an element: `TextView` where the text flows, and `PageView` where pages are fixed. */
export interface BookView {
  readonly chapters: Chapter[];
  readonly sectionCount: number;
  goTo(target: Target): Promise<void>;
  turn(step: Step): void;
  /** Null where there is no text. */
  readonly textOf: ((section: number) => Promise<Element>) | null;
  progressAt(section: number, fraction: number): number;
  setAppearance(appearance: Appearance): void;
  setHighlights(highlights: Highlight[]): void;
  clearSelection(): void;
  zoomBy?(factor: number): void;
  destroy(): void;
}
