import { type Book, Libraries } from '@anaquel/catalog';
import type { Place } from '@anaquel/contracts';
import { chooseFile, FileOpener, fileRefOf, FileUnavailable } from '@anaquel/files';
import { Subprocess, SubprocessError } from '@anaquel/platform';
import type { ReadingState } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import type { BookFile } from '../documents/handed-out-files';
import type { ParagraphQuestion, TextFile } from './find-paragraph.process';
import { parseXPointer, type Position, toXPointer } from './xpointer';

const WITH_PAGES = ['pdf', 'cbz', 'cbr', 'cb7', 'djvu', 'djv'];
/** KOReader's XPointers follow these files' own markup. In a MOBI or a TXT they follow what its engine makes up. */
const WITH_PARAGRAPHS = ['epub', 'kepub', 'fb2', 'fb2.zip', 'fbz'];

/** Between KOReader's `progress` in a file and a place, which for any text is in the book's EPUB. */
@Injectable()
export class PlaceTranslator {
  private readonly finder = new Subprocess<ParagraphQuestion, Position | null>('find-paragraph', {
    timeLimitMs: 20_000,
    idleMs: 30_000,
    execArgv: ['--max-old-space-size=160'],
  });

  constructor(
    private readonly opener: FileOpener,
    private readonly libraries: Libraries,
  ) {}

  /** Null where only the percentage can be carried over. */
  async toPlace({ book, format }: BookFile, progress: string): Promise<Place | null> {
    if (WITH_PAGES.includes(format))
      return /^[1-9]\d{0,5}$/.test(progress) ? { format, section: Number(progress) - 1 } : null;
    const position = WITH_PARAGRAPHS.includes(format) ? parseXPointer(progress) : null;
    const inEpub = position && (await this.carry(book, position, format, 'epub'));
    return inEpub && { format: 'epub', section: inEpub.section, ...(inEpub.path && { path: inEpub.path }) };
  }

  /** Null rather than a guess: KOReader goes to the first page for an XPointer that it cannot follow. */
  async toProgress({ book, format }: BookFile, { place, progress }: ReadingState): Promise<string | null> {
    if (WITH_PAGES.includes(format)) return place?.format === format ? String(place.section + 1) : null;
    if (!WITH_PARAGRAPHS.includes(format)) return null;
    const position =
      place?.format === 'epub'
        ? await this.carry(book, { section: place.section, path: place.path ?? '' }, 'epub', format)
        : await this.find(async () => ({ from: progress, to: await this.open(book, format) }));
    return position && toXPointer(position);
  }

  private async carry(book: Book, position: Position, from: string, to: string): Promise<Position | null> {
    if (from === to) return position;
    const found = await this.find(async () => ({
      from: { file: await this.open(book, from), position },
      to: await this.open(book, to),
    }));
    // A KEPUB has its EPUB's chapters.
    return found ?? ([from, to].includes('kepub') ? { section: position.section, path: '' } : null);
  }

  private async find(question: () => Promise<ParagraphQuestion>): Promise<Position | null> {
    try {
      return await this.finder.run(await question());
    } catch (error) {
      if (error instanceof FileUnavailable || error instanceof SubprocessError) return null;
      throw error;
    }
  }

  private async open(book: Book, format: string): Promise<TextFile> {
    const offer = chooseFile(book, { format });
    if (!offer) throw new FileUnavailable('file-unreadable', `The book has no ${format}`);
    const { path, stamp } = await this.opener.open(fileRefOf(book, offer), this.libraries.all());
    return { path, stamp, format };
  }
}
