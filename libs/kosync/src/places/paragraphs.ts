import {
  decodeXml,
  entryAt,
  fictionBookBytes,
  MEGABYTE,
  named,
  OpenFile,
  packagePathOf,
  parseXml,
  ZipArchive,
} from '@anaquel/formats';
import { Parser } from 'htmlparser2';
import type { Position } from './xpointer';

const MAX_BYTES = 64 * MEGABYTE;
const BLOCK = /^(?:p|h[1-6]|li|div|blockquote|pre|t[dh]|d[dt]|figcaption|v|subtitle|text-author)$/;
const NOT_TEXT = /^(?:head|script|style|description|binary)$/;
/** Enough to tell paragraphs apart. */
const WORDS_LENGTH = 80;
const MIN_OVERLAP = 12;
/** A heading may be worded otherwise in a conversion, but what follows it is not. */
const PARAGRAPHS_TRIED = 5;

export interface Paragraph extends Position {
  /** How it begins, without spaces. */
  words: string;
  /** The characters before it in the book. */
  start: number;
}

export interface BookText {
  paragraphs: Paragraph[];
  length: number;
}

interface OpenElement {
  path: string;
  /** The path of the nearest block around it; null where text does not show. */
  block: string | null;
  children: Map<string, number>;
}

function addSection(book: BookText, source: string, section: number): void {
  const open: OpenElement[] = [{ path: '', block: '', children: new Map() }];
  const parser = new Parser(
    {
      onopentagname(qualified) {
        const name = qualified.slice(qualified.indexOf(':') + 1);
        const parent = open.at(-1)!;
        const index = (parent.children.get(name) ?? 0) + 1;
        parent.children.set(name, index);
        const path = name === 'body' && parent.path === '/html[1]' ? '' : `${parent.path}/${name}[${index}]`;
        const isHidden = parent.block === null || NOT_TEXT.test(name);
        open.push({
          path,
          block: isHidden ? null : BLOCK.test(name) ? path : parent.block,
          children: new Map(),
        });
      },
      onclosetag: () => void open.pop(),
      ontext(text) {
        const { block: path } = open.at(-1)!;
        const words = path === null ? '' : text.replace(/\s/g, '');
        if (path === null || !words) return;
        const last = book.paragraphs.at(-1);
        if (last?.path === path && last.section === section)
          last.words = (last.words + words).slice(0, WORDS_LENGTH);
        else book.paragraphs.push({ section, path, words: words.slice(0, WORDS_LENGTH), start: book.length });
        book.length += words.length;
      },
    },
    { xmlMode: true },
  );
  parser.end(source);
}

function* spineOf(file: OpenFile): Generator<string> {
  const zip = new ZipArchive(file);
  const packagePath = packagePathOf(zip);
  const elements = parseXml(decodeXml(zip.read(packagePath, MAX_BYTES)));
  const items = new Map(named(elements, 'item').map(({ attributes }) => [attributes['id'], attributes]));
  for (const { attributes } of named(elements, 'itemref')) {
    const item = items.get(attributes['idref']);
    const entry = item?.['media-type']?.includes('html') && entryAt(zip, packagePath, item['href']);
    yield entry ? decodeXml(zip.read(entry, MAX_BYTES)) : '';
  }
}

/** Of an EPUB, a KEPUB or a FictionBook. */
export function readText(path: string, format: string): BookText {
  return new OpenFile(path).use((file) => {
    const book: BookText = { paragraphs: [], length: 0 };
    const sources = format.endsWith('epub') ? spineOf(file) : [decodeXml(fictionBookBytes(file, MAX_BYTES))];
    let section = 0;
    for (const source of sources) addSection(book, source, section++);
    return book;
  });
}

export function paragraphAt({ paragraphs, length }: BookText, progress: number): Paragraph | null {
  return paragraphs.findLast(({ start }) => start <= progress * length) ?? null;
}

/** The paragraph that holds a position, or else the first one in or after it. */
function indexOf({ paragraphs }: BookText, { section, path }: Position): number {
  for (let around = path; around; around = around.slice(0, around.lastIndexOf('/'))) {
    const index = paragraphs.findIndex((one) => one.section === section && one.path.startsWith(around));
    if (index >= 0) return index;
  }
  return paragraphs.findIndex((one) => one.section >= section);
}

/** A conversion joins a title's lines, and puts a note's number before its text. */
function overlap(a: string, b: string): boolean {
  const holds = (whole: string, part: string): boolean =>
    part.length >= MIN_OVERLAP && whole.includes(part.slice(0, WORDS_LENGTH / 2));
  return holds(a, b) || holds(b, a);
}

/** The same paragraph in another file of the book, found by its words. */
export function sameParagraph(from: BookText, position: Position, to: BookText): Paragraph | null {
  const index = indexOf(from, position);
  if (index < 0) return paragraphAt(to, 1);
  const progress = from.paragraphs[index]!.start / from.length;
  const distance = ({ start }: Paragraph): number => Math.abs(start / to.length - progress);
  const nearest = (matches: (words: string) => boolean): Paragraph | undefined =>
    to.paragraphs.filter(({ words }) => matches(words)).sort((a, b) => distance(a) - distance(b))[0];
  for (const { words } of from.paragraphs.slice(index, index + PARAGRAPHS_TRIED)) {
    const found = nearest((other) => other === words) ?? nearest((other) => overlap(words, other));
    if (found) return found;
  }
  return paragraphAt(to, progress);
}
