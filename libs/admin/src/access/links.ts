import { Button, StartLink } from '@anaquel/telegram';

export const OWNER_LINK = new StartLink('o');
export const INVITE_LINK = new StartLink('i');
/** Opens a group's settings in an admin's private chat. */
export const GROUP_LINK = new StartLink('g');

/** Fields: the reader's id, `yes` or `no`. */
export const ANSWER = new Button('dans');
/** Fields: the list's name, the page's number, the words searched for. */
export const LIST = new Button('dlist');

// The first field of each of these is an entry's key. Without the value that follows it, one shows the choices.
export const ENTRY = new Button('dcard');
export const ROLE = new Button('drole');
export const ADD_BOOKS = new Button('dadd');
export const QUOTA = new Button('dquota');
export const SCOPE = new Button('dscope');
/** Further fields: the library's id, `on` or `off`. */
export const LIBRARY = new Button('dlib');
/** Further fields: the list (`a`llowed or `b`arred), the tag's id, `on` or `off`. */
export const TAG = new Button('dtag');
export const RESUME = new Button('dresume');
/** Further fields: the setting, `on` or `off`. */
export const GROUP_SWITCH = new Button('dgroup');
export const INVITE_USES = new Button('duses');
export const INVITE_DAYS = new Button('ddays');
export const REVOKE = new Button('drevoke');
