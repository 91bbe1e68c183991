import type { BookParts } from '@anaquel/contracts';
import type { Marks } from './keeping/use-marks';
import type { BookView, Passage, Position, Target } from './views/book-view';

/** What the reader's bars, prompts and sheets are given. */
export interface OpenBook {
  book: BookParts;
  view: BookView;
  position: Position;
  marks: Marks;
}

/** Goes somewhere and offers the way back. `match` is lit up there. */
export type Jump = (target: Target, match?: Passage) => void;
