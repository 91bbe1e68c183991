import { Button } from '../messages/button';
import { StartLink } from '../messages/start-link';

// These names and fields live on in old chats, so they must never change.

/** Fields: the list's kind, its page (0 opens it as a new message), its subject and how it is narrowed. */
export const LIST = new Button('l');
/** Fields: those of `LIST`. */
export const NARROW_LIST = new Button('ln');
/** Fields: the book's id. */
export const MORE_FORMATS = new Button('bf');
/** Fields: the book's id. */
export const BOOK = new Button('b');
export const RANDOM_BOOK = new Button('br');
/** Fields: the book's id, and 1 to add it or 0 to remove it. */
export const FAVORITE = new Button('f');
/** Fields: the book's id and the format. */
export const GET_BOOK = new Button('g', { durable: true });
/** Fields: the book's id. */
export const MAIL_BOOK = new Button('gm', { durable: true });
/** Fields: the series' id. */
export const OFFER_SERIES = new Button('s');
/** Fields: the series' id. */
export const GET_SERIES = new Button('gs', { durable: true });
/** Fields: `language`, `format` or `reading`; `open` for the overview as a new message, and none for it in place. */
export const SETTINGS = new Button('p');
/** Fields: the language; empty to follow Telegram's. */
export const SET_LANGUAGE = new Button('pl');
/** Fields: the format; empty for no preference. */
export const SET_FORMAT = new Button('pf');
/** Fields: the language, and 1 to add it or 0 to remove it; none for all languages. */
export const SET_READING_LANGUAGE = new Button('pr');
export const HELP = new Button('h');
export const FORGET = new Button('fm', { durable: true });
export const SIGN_OUT = new Button('so');
export const CANCEL = new Button('n');

/** Opens a book's card. Its value is the book's id. */
export const BOOK_LINK = new StartLink('book');
/** Sends a book. Its value is the format (with `_` for a dot), `-` and the book's id. */
export const GET_LINK = new StartLink('get');
/** Offers a whole series. Its value is the series' id. */
export const SERIES_LINK = new StartLink('series');
