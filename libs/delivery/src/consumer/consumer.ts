import { documentThumbnail } from '@anaquel/catalog';
import { messageOf } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import type { Job, Outcome, UploadTask } from '../queue/job';
import { type ChatAddress, type Notice, SendError, type Sender } from '../sender';
import { FileReading } from './file-reading';
import { findFile } from './find-file';

const SENT: Outcome & { kind: 'sent' } = { kind: 'sent', uploadedBytes: 0, stored: null };

/** Runs one job once and says how it went. It is the same under both drivers, and needs no database. */
export class Consumer {
  constructor(
    private readonly sender: Sender,
    /** A worker's own paths for the libraries. */
    private readonly mounts: string[] = [],
  ) {}

  readonly run = async (job: Job, signal: AbortSignal): Promise<Outcome> => {
    try {
      return await this.perform(job, signal);
    } catch (error) {
      if (signal.aborted) return { kind: 'released' };
      if (!(error instanceof SendError)) {
        new Logger('Delivery').error(error);
        return { kind: 'interrupted', detail: messageOf(error) };
      }
      const { failure } = error;
      const isOutage = failure.kind === 'unreachable' && !(await this.isTelegramThere());
      return isOutage ? { kind: 'outage', detail: failure.detail } : failure;
    }
  };

  private async perform({ to, task }: Job, signal: AbortSignal): Promise<Outcome> {
    if (task.kind === 'upload') return this.upload(to, task, signal);
    if (task.kind === 'notice') {
      await this.sendNotice(to, task.notice);
      return SENT;
    }
    const accepted = await this.sendStored(to, task.fileId, task.caption);
    return accepted ? SENT : { kind: 'stale-file-id', fileId: task.fileId };
  }

  /** Telegram refuses a button that leads to a local address, but takes the address as text. */
  private async sendNotice(to: ChatAddress, { text, link }: Notice): Promise<void> {
    try {
      await this.sender.sendNotice(to, { text, link });
    } catch (error) {
      if (!link || !(error instanceof SendError && error.failure.kind === 'rejected')) throw error;
      await this.sender.sendNotice(to, { text: `${text}\n${link.url}` });
    }
  }

  private async sendStored(to: ChatAddress, fileId: string, caption: string): Promise<boolean> {
    try {
      await this.sender.sendStored(to, fileId, caption);
      return true;
    } catch (error) {
      if (error instanceof SendError && error.failure.kind === 'file-id-refused') return false;
      throw error;
    }
  }

  private async upload(to: ChatAddress, task: UploadTask, signal: AbortSignal): Promise<Outcome> {
    const { source, fileName: name, mediaType, caption, earlier } = task;
    const { folder, cover, version } = source;
    const file = await findFile(source, this.mounts);
    if ('fault' in file) return { kind: 'file-unreadable', detail: file.fault };

    const { size, root, allRoots } = file;
    const content = new FileReading(file);
    try {
      const unchanged =
        earlier?.sha256 && earlier.size === size && earlier.sha256 === (await content.digest(signal));
      if (unchanged && (await this.sendStored(to, earlier.fileId, caption))) {
        return { ...SENT, stored: { ...earlier, version } };
      }
      if (size > this.sender.uploadLimit) return { kind: 'outgrown', size };

      const thumbnail = cover && (await documentThumbnail({ root, folder, cover }, allRoots));
      const fileId = await this.sender.upload(
        to,
        { name, mediaType, size, content, thumbnail, caption },
        signal,
      );
      const stored = fileId ? { fileId, version, name, size, sha256: content.sha256 } : null;
      return { kind: 'sent', uploadedBytes: size, stored };
    } catch (error) {
      if (content.fault) return { kind: 'file-unreadable', detail: content.fault };
      throw error;
    }
  }

  private isTelegramThere(): Promise<boolean> {
    return this.sender.ping().then(
      () => true,
      (error: SendError) => error.failure.kind !== 'unreachable',
    );
  }
}
