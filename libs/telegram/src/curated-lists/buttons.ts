import { Button } from '../messages/button';
import { StartLink } from '../messages/start-link';

// These names and fields live on in old chats, so they must never change.

/** Fields: the book's id, and a page (0 opens it as a new message). */
export const CHOOSE_LIST = new Button('cl');
/** Fields: the book's id, the page, the list's id, and 1 to add the book or 0 to remove it. */
export const TOGGLE_LISTED = new Button('cla');
/** Fields: the list's id and a page. */
export const EDIT_LIST = new Button('cle');
/** Fields: the list's id, the page, the book's id, and its new position; none to remove it. */
export const MOVE_LISTED = new Button('clm');
/** Fields: the list's id and who is to see it. */
export const SHARE_LIST = new Button('cls');
/** Fields: the list's id, and 1 once it is confirmed. */
export const DELETE_LIST = new Button('cld');
/** Fields: the book's id. */
export const CHOOSE_FOR_MONTH = new Button('cm');
/** Fields: the list's id. */
export const OPEN_POLL = new Button('cmp');
/** Fields: the poll's message; none on the poll itself. */
export const CLOSE_POLL = new Button('cmc');
/** Fields: 1 to turn it on or 0 to turn it off. */
export const SET_WEEKLY = new Button('cw');

/** Opens a curated list. Its value is the list's `shareId`. */
export const LIST_LINK = new StartLink('list');
