// Apart from the schemas, so that the Mini App can import them without zod.

/** As `language`, it lifts the caller's reading languages from a list. */
export const ALL_LANGUAGES = 'all';
export const MAX_QUERY_LENGTH = 256;
export const MAX_READING_LANGUAGES = 10;

/** What the reader shows, best first. Every other text format is read as its EPUB conversion. */
export const READABLE_FORMATS = ['epub', 'cbz', 'cbr', 'cb7', 'pdf'] as const;
/** What e-readers' mail services document that they take, best first. */
export const MAIL_FORMATS = ['epub', 'pdf'];

export const READING_STATUSES = ['reading', 'want', 'read'] as const;
export const MAX_PATH_LENGTH = 500;
export const MAX_PLACE_TEXT_LENGTH = 120;
export const MAX_CHAPTER_LENGTH = 300;
export const MAX_QUOTE_LENGTH = 2000;
export const MAX_NOTE_LENGTH = 2000;

export const MAX_LISTS = 50;
export const MAX_LIST_BOOKS = 500;
export const MAX_LIST_NAME_LENGTH = 80;
export const MAX_LIST_NOTE_LENGTH = 500;

export const MAX_FOLLOWS = 200;
/** Of why a wish was declined. */
export const MAX_REASON_LENGTH = 500;

export const MAX_UPLOAD_BYTES = 500_000_000;
export const MAX_COVER_BYTES = 20_000_000;
export const MAX_TITLE_LENGTH = 1000;
/** Of an author, a series or a tag. */
export const MAX_NAME_LENGTH = 300;

export const MAX_DAILY_QUOTA = 10_000;
export const MAX_INVITE_USES = 10_000;
export const MAX_INVITE_DAYS = 365;
