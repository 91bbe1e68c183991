import { filetypeinfo } from 'magic-bytes.js';
import type { Element } from './markup/tree';

/** What the catalogue knows, which replaces what the file says. */
export interface ConvertedMetadata {
  title: string;
  authors: string[];
  series: { name: string; index: number | null } | null;
  language: string | null;
}

export interface Chapter {
  /** Style sheets and the like. Without any, the chapter gets the built-in style. */
  head?: Element[];
  /** Valid XHTML. A link to `#id` may lead into any chapter. */
  body: Element;
}

export interface ContentsEntry {
  title: string;
  /** Of an element in any chapter. */
  id: string;
  /** From 0. */
  depth: number;
}

export interface Resource {
  mediaType: string;
  bytes: Buffer;
}

/** What every source format is read into. */
export interface Publication {
  chapters: Chapter[];
  /** Left empty, it is made from the headings. */
  contents: ContentsEntry[];
  /** By the file name that the chapters use. */
  resources: Map<string, Resource>;
  cover?: Resource;
  language?: string;
  rightToLeft?: boolean;
  fixedLayout?: boolean;
}

const START_OF_SCAN = Buffer.from([0xff, 0xda]);

/** A picture or a font, known by its first bytes because books often mislabel them. */
export function recognize(bytes: Buffer): (Resource & { extension: string }) | undefined {
  const types = filetypeinfo(bytes.subarray(0, 64));
  const type = types.find(({ extension = '' }) =>
    /^(?:jpe?g|png|gif|webp|bmp|svg|[ot]tf|woff2?)$/.test(extension),
  );
  // A JPEG that is cut off before its first scan shows nothing.
  if (!type?.extension || (type.mime === 'image/jpeg' && !bytes.includes(START_OF_SCAN))) return undefined;
  const { extension, mime = '' } = type;
  return { bytes, extension, mediaType: mime.startsWith('image/') ? mime : `font/${extension}` };
}
