import type { Book } from '@anaquel/catalog';
import type { Follow } from '@anaquel/contracts';
import type { Caller } from '@anaquel/platform';

/** New books for one reader, and the follows that brought them. */
export interface News {
  books: Book[];
  follows: Follow[];
}

export interface DeclinedWish {
  /** In the reader's own words. */
  text: string;
  reason: string | null;
}

/** The port through which readers are told. Some global module must provide it. */
export abstract class NewsSender {
  /** `later` keeps the news for another try. A reader who can never be told counts as `done`. */
  abstract send(reader: Caller & { chatId: number }, news: News): Promise<'done' | 'later'>;
  abstract sendDecline(reader: Caller & { chatId: number }, wish: DeclinedWish): Promise<'done' | 'later'>;
}
