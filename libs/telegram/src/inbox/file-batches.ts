import { type Book, Catalog } from '@anaquel/catalog';
import { SCAN_WAIT_MS } from '@anaquel/ingest';
import { Shutdown } from '@anaquel/platform';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';
import type { BotContext } from '../handling/bot-context';
import { UpdateErrors } from '../handling/update-errors';
import { Intake } from '../intake/intake';
import { type FileResult, fileView, summaryTexts } from './inbox-views';
import { offeredFile } from './offered-file';

/** How long to wait for another file. Telegram sends many in albums of ten, each once it is uploaded. */
const QUIET_MS = { afterOne: 700, afterSeveral: 5000 };

export type TakenFile = Pick<FileResult, 'name' | 'outcome'> & { listed?: Promise<Book | null> };

interface Batch {
  ctx: BotContext;
  files: Promise<TakenFile>[];
  timer?: NodeJS.Timeout;
}

/** Gives the files that come together from one chat one answer. */
@Injectable()
export class FileBatches implements BeforeApplicationShutdown {
  private readonly batches = new Map<number, Batch>();

  constructor(
    private readonly catalog: Catalog,
    private readonly errors: UpdateErrors,
    private readonly intake: Intake,
    private readonly shutdown: Shutdown,
  ) {}

  /** A chat's files come one after another. `file` must not reject. */
  async add(ctx: BotContext, file: Promise<TakenFile>): Promise<void> {
    const batch = this.batches.get(ctx.address.chatId) ?? { ctx, files: [] };
    this.batches.set(ctx.address.chatId, batch);
    clearTimeout(batch.timer);
    const place = batch.files.push(file);
    await file;
    if (place < batch.files.length) return;
    const isAlone = place === 1 && !offeredFile(ctx.update)?.media_group_id;
    batch.timer = setTimeout(() => void this.answer(batch), QUIET_MS[isAlone ? 'afterOne' : 'afterSeveral']);
  }

  async beforeApplicationShutdown(): Promise<void> {
    const answerAll = (): Promise<unknown> =>
      Promise.all([...this.batches.values()].map((batch) => this.answer(batch)));
    await this.shutdown.waitFor(this.intake.drain().then(answerAll));
  }

  private async answer({ ctx, files, timer }: Batch): Promise<void> {
    clearTimeout(timer);
    this.batches.delete(ctx.address.chatId);
    try {
      const results = await Promise.all(files.map(async (file) => this.resultOf(ctx, await file)));
      const [first, second] = results;
      const messages = first && !second ? [await fileView(ctx, first)] : await summaryTexts(ctx, results);
      for (const message of messages) await ctx.say(message);
    } catch (error) {
      await this.errors.answer(ctx, error);
    }
  }

  private async resultOf(ctx: BotContext, { listed, ...file }: TakenFile): Promise<FileResult> {
    const book = listed && (await pTimeout(listed, { milliseconds: SCAN_WAIT_MS, message: false }));
    return book
      ? { ...file, book, isVisible: this.catalog.byIds(ctx.reader.scope, [book.id]).length > 0 }
      : file;
  }
}
