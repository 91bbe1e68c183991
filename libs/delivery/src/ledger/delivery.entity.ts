import type { FailureReason } from '@anaquel/contracts';
import type { Locale } from '@anaquel/i18n';
import { Column, Entity, PrimaryColumn } from 'typeorm';

const nullable = true;

/** What a reader asked for, and where it is to go. */
export class DeliveryOrder {
  @Column('integer') readerId!: number;
  @Column('text') bookId!: string;
  @Column('text') title!: string;
  @Column('text') format!: string;
  /** Of a conversion, its source's size until it has been sent. */
  @Column('integer') size!: number;
  @Column('text') locale!: Locale;
  @Column('text') destination!: 'chat' | 'download' | 'email';
  /** Where the book, or the news about it, is sent. Null for a download, and for mail to a caller with no chat. */
  @Column('integer', { nullable }) chatId!: number | null;
  @Column('integer', { nullable }) threadId!: number | null;
  /** 1 when it must keep its place in a series. */
  @Column('integer') inSeries!: number;
  /** 1 when the reader named no format, so that the library's own bytes were not asked for. */
  @Column('integer') anyFormat!: number;
  /** The same for every repeat of one tap. */
  @Column('text', { nullable }) requestKey!: string | null;
}

export type Wanted = Pick<DeliveryOrder, 'readerId' | 'bookId' | 'format'>;

@Entity('deliveries')
export class DeliveryRow extends DeliveryOrder {
  /** Rises, and is never below `requestedAt`, so a range of time is a range of ids. */
  @PrimaryColumn('integer') id!: number;
  @Column('integer') requestedAt!: number;
  @Column('integer', { nullable }) endedAt!: number | null;
  @Column('text') status!: 'queued' | 'sent' | 'failed';
  /** 1 while something must still be sent: the book, or the news that it failed or was mailed. */
  @Column('integer') open!: number;
  @Column('text', { nullable }) reason!: FailureReason | null;
  @Column('text', { nullable }) detail!: string | null;
  @Column('integer') attempts!: number;
  /** Counts the row's jobs, and so names the next. */
  @Column('integer') turn!: number;
  /** The message that tells the chat how the upload is going. */
  @Column('integer', { nullable }) noteId!: number | null;
}
