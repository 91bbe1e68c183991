import { setTimeout as sleep } from 'node:timers/promises';
import { type Book, Covers } from '@anaquel/catalog';
import { BotIdentity, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Repository } from 'typeorm';
import { isContentRefused } from '../bot-api';
import { BotApi } from '../handling/bot-api';
import type { BotContext } from '../handling/bot-context';
import { asCaption, type View } from '../messages/view';
import { CoverPhoto } from './cover-photo.entity';

/** A sleeping or hung disk costs a card its cover, not the reader a long wait. */
const COVER_PATIENCE_MS = 3000;

/** Sends messages under a book's cover, uploading each cover once. */
@Injectable()
export class CoverPhotos {
  private readonly photos: Repository<CoverPhoto>;
  private readonly botId: number;

  constructor(
    state: StateDatabase,
    identity: BotIdentity,
    private readonly api: BotApi,
    private readonly covers: Covers,
  ) {
    this.photos = state.repository(CoverPhoto);
    this.botId = identity.id ?? 0;
  }

  /** False if the book has no cover that can be sent now. */
  async send(ctx: BotContext, book: Book, view: View): Promise<boolean> {
    if (!book.cover) return false;
    const { chatId, threadId } = ctx.address;
    const fields = { chat_id: chatId, message_thread_id: threadId, ...asCaption(view) };
    const key = { botId: this.botId, bookId: book.id };

    const known = await this.photos.findOneBy({ ...key, version: book.version });
    if (known && (await unlessRefused(this.api.callApi('sendPhoto', { ...fields, photo: known.fileId }))))
      return true;

    const jpeg = await Promise.race([
      this.covers.photo(book),
      sleep(COVER_PATIENCE_MS, null, { ref: false }),
    ]);
    const sent = jpeg && (await unlessRefused(this.api.uploadPhoto(fields, jpeg)));
    const fileId = sent?.photo.at(-1)?.file_id;
    if (fileId) await this.photos.upsert({ ...key, version: book.version, fileId }, ['botId', 'bookId']);
    return Boolean(sent);
  }
}

/** Telegram may refuse an id or an image, and a group may not allow photos. */
function unlessRefused<Sent>(sending: Promise<Sent>): Promise<Sent | null> {
  return sending.catch((error: unknown) => {
    if (isContentRefused(error)) return null;
    throw error;
  });
}
