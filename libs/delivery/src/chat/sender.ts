export interface ChatAddress {
  chatId: number;
  /** The topic, in a chat that has them. */
  threadId?: number;
}

export interface DocumentUpload {
  name: string;
  mediaType: string;
  size: number;
  /** Exactly `size` bytes. A chunk is overwritten once the next is asked for. */
  content: AsyncIterable<Uint8Array>;
  thumbnail: Buffer | null;
  caption: string;
}

export interface Notice {
  /** Plain text. */
  text: string;
  link?: { label: string; url: string };
  /** Buttons that ask for these files. */
  files?: { label: string; bookId: string; format: string }[];
}

/** Why a call did not go through. `detail` never holds the bot's token. */
export type SendFailure = { detail: string } & (
  | { kind: 'flood'; retryAfter: number }
  | { kind: 'migrated'; chatId: number }
  | { kind: 'unauthorized' }
  | { kind: 'chat-closed' }
  | { kind: 'topic-gone' }
  | { kind: 'file-id-refused' }
  | { kind: 'too-large' }
  | { kind: 'rejected' }
  | { kind: 'unreachable' }
);

export class SendError extends Error {
  constructor(readonly failure: SendFailure) {
    super(failure.detail);
  }
}

/** The port through which delivery reaches chats. A call that fails rejects with a `SendError`. */
export abstract class Sender {
  /** In bytes. */
  abstract readonly uploadLimit: number;
  /** Resolves with the id under which the file can be sent again. */
  abstract upload(to: ChatAddress, document: DocumentUpload, signal: AbortSignal): Promise<string | null>;
  abstract sendStored(to: ChatAddress, fileId: string, caption: string): Promise<void>;
  /** Resolves with the message's id. */
  abstract sendNotice(to: ChatAddress, notice: Notice, options?: { silent: boolean }): Promise<number>;
  abstract editNotice(chatId: number, messageId: number, text: string): Promise<void>;
  abstract deleteNotice(chatId: number, messageId: number): Promise<void>;
  abstract showUploading(to: ChatAddress): Promise<void>;
  /** A call that changes nothing, to tell an outage from trouble with one send. */
  abstract ping(): Promise<void>;
}
