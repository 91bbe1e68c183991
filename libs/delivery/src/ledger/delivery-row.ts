import type { FailureReason } from '@anaquel/contracts';
import type { Locale } from '@anaquel/i18n';
import { EntitySchema } from 'typeorm';
import type { ChatAddress } from '../sender';

/** What a reader asked for, and where it is to go. */
export interface DeliveryOrder {
  readerId: number;
  bookId: string;
  title: string;
  format: string;
  size: number;
  locale: Locale;
  destination: 'chat' | 'download' | 'email';
  /** Where the book, or the news about it, is sent. Null for a download, and for mail to a caller with no chat. */
  chatId: number | null;
  threadId: number | null;
  /** 1 when it must keep its place in a series. */
  inSeries: 0 | 1;
  /** The same for every repeat of one tap. */
  requestKey: string | null;
}

export interface DeliveryRow extends DeliveryOrder {
  /** Rises, and is never below `requestedAt`, so a range of time is a range of ids. */
  id: number;
  requestedAt: number;
  status: 'queued' | 'sent' | 'failed';
  /** 1 while something must still be sent: the book, or the news that it failed or was mailed. */
  open: 0 | 1;
  reason: FailureReason | null;
  detail: string | null;
  attempts: number;
  /** Counts the row's jobs, and so names the next. */
  turn: number;
  /** The message that tells the chat how the upload is going. */
  noteId: number | null;
}

/** A row that goes through the queue. */
export type QueuedRow = DeliveryRow & { chatId: number };

export function chatOf({ chatId, threadId }: QueuedRow): ChatAddress {
  return { chatId, threadId: threadId ?? undefined };
}

const integer = { type: 'integer' } as const;
const text = { type: 'text' } as const;
const nullable = true;

export const DeliveryEntity = new EntitySchema<DeliveryRow>({
  name: 'Delivery',
  tableName: 'deliveries',
  columns: {
    id: { ...integer, primary: true },
    requestedAt: integer,
    readerId: integer,
    bookId: text,
    title: text,
    format: text,
    size: integer,
    locale: text,
    destination: text,
    chatId: { ...integer, nullable },
    threadId: { ...integer, nullable },
    inSeries: integer,
    requestKey: { ...text, nullable },
    status: text,
    open: integer,
    reason: { ...text, nullable },
    detail: { ...text, nullable },
    attempts: integer,
    turn: integer,
    noteId: { ...integer, nullable },
  },
});
