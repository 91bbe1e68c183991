import { Button } from '../messages/button';
import { StartLink } from '../messages/start-link';

/** Fields: the packed words. */
export const WISH = new Button('wish', { durable: true });
/** Opens the private chat of someone who asked in a group, so that the bot may write to them. */
export const WISH_LINK = new StartLink('wish');

/** Fields: the page; 0 opens the list as a new message. */
export const WISH_QUEUE = new Button('wq');
/** Fields: the wish's id. */
export const WISH_CARD = new Button('wc');
/** Fields: the wish's id. */
export const ASK_REASON = new Button('wr');
/** Fields: the wish's id. */
export const DECLINE_WISH = new Button('wd');
