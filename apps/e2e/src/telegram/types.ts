export interface UserProfile {
  id: number;
  is_bot: boolean;
  first_name: string;
  last_name?: string;
  username?: string;
  language_code?: string;
}

/** Offsets and lengths are in UTF-16 units. */
export interface Entity {
  type: string;
  offset: number;
  length: number;
  url?: string;
}

export interface ParsedText {
  text: string;
  entities: Entity[];
}

export interface KeyboardButton {
  text: string;
  callback_data?: string;
  url?: string;
  web_app?: { url: string };
  switch_inline_query?: string;
  switch_inline_query_current_chat?: string;
  copy_text?: { text: string };
}

export interface ReplyMarkup {
  inline_keyboard?: KeyboardButton[][];
}

export interface StoredFile {
  kind: 'document' | 'photo';
  fileId: string;
  uniqueId: string;
  name: string;
  size: number;
  sha256: string;
  hasThumbnail: boolean;
  /** Large uploads are hashed and not kept. */
  bytes?: Buffer;
}

export interface ShownPoll {
  id: string;
  question: string;
  options: string[];
  /** Each voter's option. */
  votes: Map<number, number>;
  isClosed: boolean;
}

/** A message of the bot's, as a chat shows it now. */
export interface ShownMessage extends ParsedText {
  id: number;
  /** Set on a message sent through inline mode. */
  inlineId?: string;
  threadId?: number;
  /** The text or caption as the bot sent it, with its markup. */
  html: string;
  buttons: KeyboardButton[][];
  labels: string[];
  document?: StoredFile;
  photo?: StoredFile;
  poll?: ShownPoll;
  edits: number;
}

export interface SentDocument extends StoredFile {
  chatId: number;
  threadId?: number;
  /** False when it was sent by `file_id`. */
  uploaded: boolean;
  caption: string;
  /** As `performance.now()`. */
  at: number;
}

export interface BotCommand {
  command: string;
  description: string;
}

export interface InlineResult {
  type: string;
  id: string;
  title?: string;
  description?: string;
  document_file_id?: string;
  document_url?: string;
  mime_type?: string;
  thumbnail_url?: string;
  caption?: string;
  parse_mode?: string;
  input_message_content?: { message_text?: string; parse_mode?: string };
  reply_markup?: ReplyMarkup;
}

export interface InlineAnswer {
  results: InlineResult[];
  next_offset?: string;
  cache_time?: number;
  is_personal?: boolean;
  button?: { text?: string; start_parameter?: string; web_app?: { url: string } };
}

export interface CallbackAnswer {
  text?: string;
  show_alert?: boolean;
  url?: string;
}

export interface MenuButton {
  type: string;
  text?: string;
  web_app?: { url: string };
}

/** The parameters that the fake understands, whichever encoding carried them. */
export interface Params extends Partial<InlineAnswer>, CallbackAnswer {
  chat_id?: number;
  user_id?: number;
  message_id?: number;
  message_thread_id?: number;
  inline_message_id?: string;
  callback_query_id?: string;
  inline_query_id?: string;
  caption?: string;
  parse_mode?: string;
  reply_markup?: ReplyMarkup;
  reply_parameters?: { message_id: number; allow_sending_without_reply?: boolean };
  document?: string;
  photo?: string;
  thumbnail?: string;
  media?: { type: string; media: string; caption?: string; parse_mode?: string };
  question?: string;
  options?: (string | { text?: string })[];
  file_id?: string;
  action?: string;
  offset?: number;
  limit?: number;
  timeout?: number;
  allowed_updates?: string[];
  drop_pending_updates?: boolean;
  secret_token?: string;
  max_connections?: number;
  commands?: BotCommand[];
  scope?: { type: string; chat_id?: number; user_id?: number };
  language_code?: string;
  menu_button?: MenuButton;
  description?: string;
  short_description?: string;
}

export interface Call {
  method: string;
  params: Params;
  chatId?: number;
  /** When the whole request had arrived, as `performance.now()`. */
  at: number;
  /** Undefined while it is open, and 0 for a dropped connection. */
  status?: number;
  error?: string;
  result?: unknown;
  injected?: boolean;
}

/** One key besides `update_id`, which names its kind. */
export type Update = { update_id: number } & Record<string, unknown>;
