import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Chapter, Outline, PartQuery } from '@anaquel/contracts';
import {
  decodeXml,
  encryptedEntries,
  entryAt,
  FileFault,
  firstNamed,
  type FontMask,
  isRightToLeft,
  MEGABYTE,
  named,
  packagePathOf,
  parseXml,
  textOf,
  unmasked,
  type XmlElement,
  type ZipArchive,
} from '@anaquel/formats';
import { escapeUTF8 } from 'entities/escape';
import { adaptStyle } from './adapt-style';
import { cleanPage } from './clean-page';
import { listedChapters } from './epub-chapters';
import { MAX_PART_BYTES, type Part, typeOf, type UnpackedBook, urlPathOf } from './unpacked-book';

const MAX_TEXT_BYTES = 16 * MEGABYTE;
const MAX_INLINE_STYLE_BYTES = 50_000;
const STYLE_ADDRESS = /(url\(\s*["']?|@import\s*["'])([^"')]{1,500})/gi;

type Item = XmlElement['attributes'] & { entry: string | undefined };

export class UnpackedEpub implements UnpackedBook {
  private readonly opf: XmlElement[];
  private readonly items: Item[];
  /** One for each `itemref`, even a broken one, so that sections are numbered as KOReader numbers them. */
  private readonly spine: { entry: string | undefined; isLinear: boolean; isFixed: boolean }[];
  private readonly encrypted: Map<string | undefined, FontMask | null>;
  private readonly flows: boolean;

  constructor(private readonly zip: ZipArchive) {
    const path = packagePathOf(zip);
    this.opf = parseXml(this.text(path));
    this.items = named(this.opf, 'item').map(({ attributes }) => ({
      ...attributes,
      entry: entryAt(zip, path, attributes['href']),
    }));
    const byId = new Map(this.items.map((item) => [item['id'], item]));
    const layout = named(this.opf, 'meta').find(
      ({ attributes }) => attributes['property'] === 'rendition:layout',
    );
    this.spine = named(this.opf, 'itemref').map(({ attributes: { idref, linear, properties = '' } }) => ({
      entry: byId.get(idref)?.entry,
      isLinear: linear !== 'no',
      isFixed: (/layout-([\w-]+)/.exec(properties)?.[1] ?? layout?.text.trim()) === 'pre-paginated',
    }));
    this.flows = !this.spine.every(({ isFixed }) => isFixed);
    this.encrypted = encryptedEntries(zip, this.opf);
    if (!this.spine.some(({ entry }) => entry)) throw new FileFault('damaged', 'The EPUB has no pages.');
    if (this.spine.some(({ entry }) => entry && this.encrypted.get(entry) === null))
      throw new FileFault('encrypted', 'The book is protected by DRM.');
  }

  outline(): Outline {
    const direction = firstNamed(this.opf, 'spine')?.attributes['page-progression-direction'];
    const hasFlow = this.spine.some(({ entry, isLinear }) => entry && isLinear);
    return {
      layout: this.flows ? 'flowing' : 'fixed',
      rightToLeft: direction === 'rtl' || (direction !== 'ltr' && isRightToLeft(this.language)),
      sections: this.spine.map(({ entry, isLinear }, index) => ({
        path: `${urlPathOf(entry ?? 'missing')}?section=${index}`,
        size: entry && (isLinear || !hasFlow) ? Math.max(1, this.zip.sizeAndChecksum(entry).size) : 0,
      })),
      chapters: this.chapters(),
    };
  }

  part(name: string, { section, bare = false }: PartQuery): Part | null {
    if (section !== undefined) {
      const page = this.spine[section] && this.page(this.spine[section].entry, bare);
      return page ? { type: 'application/xhtml+xml', bytes: Buffer.from(page) } : null;
    }
    const entry = this.zip.find(name);
    if (!entry) return null;
    const type = this.typeOf(entry);
    if (type === 'text/css') return { type, bytes: Buffer.from(adaptStyle(this.text(entry), this.flows)) };
    const [bytes, mask] = [this.zip.read(entry, MAX_PART_BYTES), this.encrypted.get(entry)];
    return { type, bytes: mask ? unmasked(bytes, mask) : bytes };
  }

  private get language(): string | undefined {
    return textOf(this.opf, 'language');
  }

  private text(entry: string): string {
    return decodeXml(this.zip.read(entry, MAX_TEXT_BYTES));
  }

  private typeOf(entry: string): string {
    return typeOf(entry, this.items.find((item) => item.entry === entry)?.['media-type']);
  }

  private page(entry = '', bare: boolean): string {
    const isPicture = /^image\/(?!svg)/.test(this.typeOf(entry));
    const picture = `<img alt="" src="${escapeUTF8(urlPathOf(posix.basename(entry)))}"/>`;
    return cleanPage(isPicture ? picture : entry && this.text(entry), {
      bare,
      flows: this.flows,
      language: this.language,
      linkTo: (href) => {
        const target = this.targetOf(entry, href);
        return target && `${target.section}#${target.anchor ?? ''}`;
      },
      fileAt: (href) => this.fileFor(entry, entryAt(this.zip, entry, href)),
      styleAt: (href) => this.styleFor(entry, entryAt(this.zip, entry, href)),
    });
  }

  private fileFor(page: string, file: string | undefined): { url: string; size: number } | undefined {
    if (!file) return undefined;
    const url = urlPathOf(posix.relative(posix.dirname(`/${page}`), `/${file}`));
    return { url, size: this.zip.sizeAndChecksum(file).size };
  }

  /** A small stylesheet, with its addresses as they are from the page. */
  private styleFor(page: string, sheet: string | undefined): string | undefined {
    if (!sheet || this.zip.sizeAndChecksum(sheet).size > MAX_INLINE_STYLE_BYTES) return undefined;
    return this.text(sheet).replace(STYLE_ADDRESS, (whole, start: string, href: string) => {
      const file = this.fileFor(page, entryAt(this.zip, sheet, href.trim()));
      return file
        ? start + file.url.replace(/[()']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)
        : whole;
    });
  }

  private targetOf(from: string, href = ''): Pick<Chapter, 'section' | 'anchor'> | undefined {
    const [path, anchor] = href.split('#');
    const entry = path ? entryAt(this.zip, from, path) : from;
    const section = entry ? this.spine.findIndex((item) => item.entry === entry) : -1;
    return section < 0 ? undefined : { section, anchor: anchor ? unescape(anchor) : undefined };
  }

  private chapters(): Chapter[] {
    const lists = [
      this.items.find(({ properties }) => properties?.split(' ').includes('nav')),
      this.items.find((item) => item['media-type'] === 'application/x-dtbncx+xml'),
    ];
    for (const entry of lists.flatMap((list) => list?.entry ?? [])) {
      try {
        const chapters = listedChapters(parseXml(this.text(entry))).flatMap(({ href, ...chapter }) => {
          const target = this.targetOf(entry, href);
          return target ? [{ ...chapter, ...target }] : [];
        });
        if (chapters.length > 0) return chapters;
      } catch (error) {
        // A book can be read without its contents.
        if (!(error instanceof FileFault)) throw error;
      }
    }
    return [];
  }
}
