import { Button } from '../messages/button';

/** Fields: `author` or `series` and its id; or, in old chats, `search` and the packed words. */
export const FOLLOW = new Button('w');
/** Fields: the page; 0 opens the list as a new message. */
export const FOLLOWING = new Button('wl');
/** Fields: the follow's id and the page that it is on. */
export const UNFOLLOW = new Button('wx');
