import which from 'which';
import type { ConvertedMetadata } from './publication';

export interface Conversion {
  /** The path of the book. */
  source: string;
  from: string;
  /** `epub` from `epub` makes a copy with this metadata. */
  to: string;
  /** The path to write. After a failure it may hold part of a file. */
  target: string;
  metadata: ConvertedMetadata;
  /** A picture that replaces the book's own cover. */
  cover?: Uint8Array | null;
}

/** Raise it when a change gives other bytes that readers should have: cached conversions are made again. */
export const CONVERTER_VERSION = 1;

/** The best source first. */
export const BUILT_IN_SOURCES = new Map<string, 'epub' | 'fb2' | 'mobi' | 'txt'>([
  ['epub', 'epub'],
  ['kepub', 'epub'],
  ['azw3', 'mobi'],
  ['fb2', 'fb2'],
  ['fb2.zip', 'fb2'],
  ['fbz', 'fb2'],
  ['mobi', 'mobi'],
  ['azw', 'mobi'],
  ['prc', 'mobi'],
  ['txt', 'txt'],
]);
export const BUILT_IN_TARGETS = ['epub', 'kepub'];
/** PDFs and comics are pages, which no converter turns into good text. */
const CALIBRE_SOURCES = ['docx', 'odt', 'htmlz', 'lit', 'rtf', 'txtz', 'lrf', 'chm', 'pdb'];
const CALIBRE_TARGETS = ['azw3', 'pdf'];

export function isBuiltIn({ from, to }: Pick<Conversion, 'from' | 'to'>): boolean {
  return BUILT_IN_SOURCES.has(from) && BUILT_IN_TARGETS.includes(to);
}

let calibre: string | null | undefined;

/** The path of Calibre's `ebook-convert`, as PATH was at the first call. */
export function findCalibre(): string | null {
  if (calibre === undefined) calibre = which.sync('ebook-convert', { nothrow: true });
  return calibre;
}

/** The formats that books can be converted from, those that give the best result first. */
export function convertibleFormats(): string[] {
  return [...BUILT_IN_SOURCES.keys(), ...(findCalibre() ? CALIBRE_SOURCES : [])];
}

/** The other formats that can be made from this one. */
export function conversionsOf(format: string): string[] {
  if (!convertibleFormats().includes(format)) return [];
  return [...BUILT_IN_TARGETS, ...(findCalibre() ? CALIBRE_TARGETS : [])].filter(
    (target) => target !== format,
  );
}
