import { type CoverSource, documentThumbnail } from '@anaquel/catalog';
import { FileContent, type FileOpener, type FileRef, FileUnavailable, type Library } from '@anaquel/files';
import { mediaTypeOf } from '@anaquel/formats';
import { JobType } from '@anaquel/jobs';
import { failure, type Outcome } from '../channel';
import type { StoredFile } from './file-id-cache';
import { type ChatAddress, type Notice, SendError, type Sender } from './sender';

type Message = { to: ChatAddress } & ({ stored: StoredFile; caption: string } | { notice: Notice });

/** All that a worker needs, since it has no database. */
export interface Upload {
  to: ChatAddress;
  bookId: string;
  format: string;
  file: FileRef;
  name: string;
  caption: string;
  cover: CoverSource | null;
  /** As the server sees them, and its `LIBRARY_PATH`. */
  libraries: Library[];
  libraryPath: string[];
}

/** Apart from uploads, so that they never hold up what takes one short call. */
export const SEND_MESSAGE = new JobType<Message, Outcome>('send-message');
export const UPLOAD_BOOK = new JobType<Upload, Outcome>('upload-book');

/** The handlers of the two jobs, the same in the server and in a worker. */
export class ChatJobs {
  constructor(
    private readonly sender: Sender,
    private readonly opener: FileOpener,
  ) {}

  send(message: Message): Promise<Outcome> {
    const { to } = message;
    const stored = 'stored' in message ? message.stored : undefined;
    const sending =
      'notice' in message
        ? this.sendNotice(to, message.notice)
        : this.sender.sendStored(to, message.stored.fileId, message.caption);
    return sending.then(
      () => ({ kind: 'sent', size: stored?.size }),
      (error: unknown) => this.outcomeOf(error, stored),
    );
  }

  async upload(upload: Upload, signal: AbortSignal): Promise<Outcome> {
    const { to, bookId, format, file, name, caption, cover, libraries } = upload;
    let content: FileContent | undefined;
    try {
      const opened = await this.opener.open(file, libraries);
      const { size, stamp } = opened;
      if (size > this.sender.uploadLimit) return { ...failure('too-large'), size };
      const root = libraries.find(({ id }) => id === file.libraryId)?.root ?? '';
      const roots = libraries.map((library) => library.root);
      const thumbnail = cover && (await documentThumbnail({ root, folder: file.folder, cover }, roots));
      content = new FileContent(opened);
      const fileId = await this.sender.upload(
        to,
        { name, mediaType: mediaTypeOf(format), size, content, thumbnail, caption },
        signal,
      );
      const [{ version }, { sha256 }] = [file.source, content];
      const stored = fileId ? { bookId, format, fileId, version, name, size, sha256, stamp } : undefined;
      return { kind: 'sent', size, uploaded: true, stored };
    } catch (error) {
      signal.throwIfAborted();
      return this.outcomeOf(content?.fault ?? error);
    }
  }

  /** Telegram refuses a button that leads to a local address, but takes the address as text. */
  private async sendNotice(to: ChatAddress, { link, ...notice }: Notice): Promise<void> {
    try {
      await this.sender.sendNotice(to, { ...notice, link });
    } catch (error) {
      if (!link || !(error instanceof SendError && error.failure.kind === 'rejected')) throw error;
      await this.sender.sendNotice(to, { ...notice, text: `${notice.text}\n${link.url}` });
    }
  }

  private async outcomeOf(error: unknown, stored?: StoredFile): Promise<Outcome> {
    if (error instanceof FileUnavailable) return failure(error.reason, error.message);
    if (!(error instanceof SendError)) throw error;
    const { kind, detail } = error.failure;
    switch (kind) {
      case 'file-id-refused':
        return stored ? { kind: 'again', refused: stored } : failure('rejected', detail);
      case 'too-large':
      case 'rejected':
        return failure(kind, detail);
      case 'unreachable':
        return (await this.isTelegramThere()) ? failure('gave-up', detail) : { kind: 'outage', detail };
      default:
        return error.failure;
    }
  }

  private isTelegramThere(): Promise<boolean> {
    return this.sender.ping().then(
      () => true,
      (error: SendError) => error.failure.kind !== 'unreachable',
    );
  }
}
