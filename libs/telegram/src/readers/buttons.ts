import { StartLink } from '../messages/start-link';

/** Its value is a book's id. */
export const BOOK_LINK = new StartLink('book');
/** Sends a book. Its value is the format, `-` and the book's id. */
export const GET_LINK = new StartLink('get');
