import { type Book, Covers } from '@anaquel/catalog';
import { BotIdentity, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';
import type { Repository } from 'typeorm';
import { isContentRefused, PacedTelegram } from '../bot-api';
import type { BotContext } from '../handling/bot-context';
import { asCaption, type View } from '../messages/view';
import { CoverPhoto } from './cover-photo.entity';

/** After this the card goes without its cover: the disk may be asleep or hung. */
const COVER_WAIT_MS = 3000;

/** Sends messages under a book's cover, uploading each cover once. */
@Injectable()
export class CoverPhotos {
  private readonly photos: Repository<CoverPhoto>;
  private readonly botId: number;

  constructor(
    state: StateDatabase,
    identity: BotIdentity,
    private readonly telegram: PacedTelegram,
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
    if (
      known &&
      (await unlessRefused(this.telegram.callApi('sendPhoto', { ...fields, photo: known.fileId })))
    )
      return true;

    const content = await pTimeout(this.covers.photo(book), {
      milliseconds: COVER_WAIT_MS,
      fallback: () => null,
    });
    const files = content && { photo: { name: 'cover.jpg', mediaType: 'image/jpeg', content } };
    const sent = files && (await unlessRefused(this.telegram.callWithFiles('sendPhoto', fields, files)));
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
