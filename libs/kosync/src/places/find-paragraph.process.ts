import { answerRequests } from '@anaquel/platform';
import { LRUCache } from 'lru-cache';
import { type BookText, paragraphAt, readText, sameParagraph } from './paragraphs';
import type { Position } from './xpointer';

export interface TextFile {
  path: string;
  format: string;
  stamp: string;
}

/** Where a position in one file, or a share of the book, is in `to`. */
export interface ParagraphQuestion {
  from: { file: TextFile; position: Position } | number;
  to: TextFile;
}

const texts = new LRUCache<string, BookText>({ max: 4 });

function textOf({ path, format, stamp }: TextFile): BookText {
  const text = texts.get(stamp) ?? readText(path, format);
  texts.set(stamp, text);
  return text;
}

answerRequests(({ from, to }: ParagraphQuestion): Promise<Position | null> => {
  const found =
    typeof from === 'number'
      ? paragraphAt(textOf(to), from)
      : sameParagraph(textOf(from.file), from.position, textOf(to));
  return Promise.resolve(found && { section: found.section, path: found.path });
});
