import { isUtf8 } from 'node:buffer';
import { FileFault, type OpenFile } from '@anaquel/formats';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';
import { MAX_TEXT_BYTES } from '../limits';
import { type Element, element } from '../markup/tree';
import type { Chapter, Publication } from '../publication';

const SAMPLE_BYTES = 65_536;
/** Text that is wrapped by hand has no line longer than this, but for a few. */
const WRAPPED_WIDTH = 100;
const MAX_HEADING_LENGTH = 80;
const CHAPTER_WORDS =
  'chapter|book|part|act|canto|cap[ií]tulo|parte|libro|livro|chapitre|livre|partie|kapitel|kapittel|teil|capitolo|capitolul|hoofdstuk|rozdział|kapitola|poglavlje|fejezet|luku|bölüm|bab|chương|глава|часть|книга|розділ|κεφάλαιο|الفصل|فصل|अध्याय';
const HEADING = new RegExp(
  [
    `^(?:${CHAPTER_WORDS})\\s+(?:[\\p{N}ivxlc]+\\b.*|[\\p{L}\\p{M}-]+(?:[.:].*)?)$`,
    `^\\p{N}+\\.?\\s+(?:${CHAPTER_WORDS})\\b`,
    '^(?:pr[oó]log(?:ue|o)?|ep[ií]log(?:ue|o)?|пролог|эпилог)\\.?$',
    '^(?:[ivxl]{1,7}|\\d{1,3})\\.?$',
    '^(?:第[\\p{N}一二三四五六七八九十百千零〇两]+[章回卷部]|제\\s?\\d+\\s?장|บทที่|#{1,3}\\s)',
  ].join('|'),
  'iu',
);
const SENTENCE_END = /[.!?…:"”»。！？」]$/u;
/** Scripts that put no space between words. */
const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]$/u;

function isHeading(text: string): boolean {
  return text.length <= MAX_HEADING_LENGTH && HEADING.test(text);
}

/** Tells whether a line starts a paragraph where no blank line says so. */
function paragraphRule(lines: string[], width: number): (line: string, before: string) => boolean {
  if (width > WRAPPED_WIDTH) return () => true;
  const share = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length / lines.length;
  if (share(/^\s*$/) > 0.05) return () => false;
  const indented = share(/^\s/);
  if (indented > 0.05 && indented < 0.8) return (line) => /^\s/.test(line);
  return (line, before) => SENTENCE_END.test(before) || isHeading(before) || isHeading(line.trim());
}

/** The lines of each paragraph. */
function paragraphsOf(lines: string[], width: number): string[][] {
  const startsParagraph = paragraphRule(lines, width);
  const paragraphs: string[][] = [];
  let before = '';
  for (const line of lines) {
    if (line.trim() && (!before || startsParagraph(line, before))) paragraphs.push([]);
    before = line.trim();
    if (before) paragraphs.at(-1)?.push(before);
  }
  return paragraphs;
}

function toBlock(lines: string[], width: number): Element {
  const text = lines
    .map((line) => (UNSPACED_END.test(line.slice(-2)) ? line : `${line} `))
    .join('')
    .trim();
  if (isHeading(text)) return element('h2', {}, [text.replace(/^#+\s/, '')]);
  const isVerse = lines.length > 1 && lines.every((line) => line.length < width * 0.75);
  if (!isVerse) return element('p', {}, [text]);
  return element('p', { class: 'lines' }, lines.flatMap((line) => [element('br'), `${line}\n`]).slice(1));
}

/** Nothing in a text file names its encoding. */
function decodeText(bytes: Buffer): string {
  const userEncoding = isUtf8(bytes) ? 'utf-8' : (detect(bytes.subarray(0, SAMPLE_BYTES)) ?? undefined);
  if (/^(?:UTF-32|ISO-2022-(?:CN|KR))/.test(userEncoding ?? '')) {
    throw new FileFault('bad-metadata', `The text seems to be in ${userEncoding}. Save it as UTF-8.`);
  }
  return decodeBuffer(bytes, { userEncoding });
}

export function readTxt(file: OpenFile): Publication {
  const lines = decodeText(file.readAll(MAX_TEXT_BYTES))
    .trimEnd()
    .split(/\r\n|[\r\n\f]/);
  const lengths = Uint32Array.from(lines.filter(Boolean), (line) => line.length).sort();
  const width = lengths[Math.floor(lengths.length * 0.95)] ?? 0;
  const chapters: Chapter[] = [];
  for (const paragraph of paragraphsOf(lines, width)) {
    const block = toBlock(paragraph, width);
    const blocks = chapters.at(-1)?.body.children;
    // Headings in a row, such as a part's and its first chapter's, share a page.
    const followsText = (blocks?.at(-1) as Element | undefined)?.name !== 'h2';
    if (blocks && !(block.name === 'h2' && followsText)) blocks.push(block);
    else chapters.push({ body: element('body', {}, [block]) });
  }
  return { chapters, contents: [], resources: new Map() };
}
