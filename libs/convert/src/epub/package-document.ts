import { FileFault } from '@anaquel/formats';
import {
  attribute,
  type Element,
  element,
  findAll,
  isElement,
  localName,
  parseMarkup,
  textOf,
  toXmlDocument,
} from '../markup/tree';
import type { ConvertedMetadata } from '../publication';
import { describeBook, DUBLIN_CORE, languageOf } from './package-metadata';

/** An existing EPUB's OPF, to be edited. */
export class PackageDocument {
  readonly items: Element[];
  private readonly root: Element;
  private readonly metadata: Element;
  private readonly manifest: Element;
  private readonly fields: Element[];
  private readonly isEpub3: boolean;

  constructor(source: string) {
    const root = parseMarkup(source, 'xml').children.find(isElement) ?? element('');
    const [[metadata], [manifest]] = [findAll(root, 'metadata'), findAll(root, 'manifest')];
    if (!metadata || !manifest) throw new FileFault('damaged', "The EPUB's package document is incomplete.");
    [this.root, this.metadata, this.manifest] = [root, metadata, manifest];
    this.fields = findAll(metadata, /./);
    this.items = findAll(manifest, 'item');
    this.isEpub3 = root.attributes['version']?.startsWith('3') === true;
  }

  get cover(): Element | undefined {
    const declared = this.meta('cover')?.attributes['content'];
    return this.items.find(
      ({ attributes: { id, properties } }) => properties?.includes('cover-image') || (id && id === declared),
    );
  }

  /** Whether it already gives this title, these authors and this series. */
  states({ title, authors, series }: ConvertedMetadata): boolean {
    const [collection] = this.collections();
    const name = this.meta('calibre:series')?.attributes['content'] ?? (collection && textOf(collection));
    const index =
      this.meta('calibre:series_index')?.attributes['content'] ??
      (collection && this.refined(collection, 'group-position'));
    const stated = [this.named('title')[0] ?? '', ...this.authors()].map((field) => textOf(field).trim());
    return (
      stated.join('\n') === [title, ...authors].join('\n') &&
      name === series?.name &&
      Number(index ?? 0) === (series?.index ?? 0) &&
      this.named('language').length > 0
    );
  }

  /** Replaces the title, authors and series. Translators, identifiers and the rest stay. */
  describe(book: ConvertedMetadata): void {
    const calibres = this.fields.filter(({ attributes }) =>
      /^calibre:(?:series|title_sort)/.test(attributes['name'] ?? ''),
    );
    const replaced = new Set([...this.named('title'), ...this.authors(), ...this.collections(), ...calibres]);
    for (const field of replaced) for (const refinement of this.refinements(field)) replaced.add(refinement);
    for (const parent of [this.metadata, ...this.fields]) {
      parent.children = parent.children.filter((child) => !isElement(child) || !replaced.has(child));
    }
    // What is added has these prefixes, whatever the document's own elements have.
    this.root.attributes['xmlns'] ??= 'http://www.idpf.org/2007/opf';
    this.metadata.attributes['xmlns:dc'] ??= DUBLIN_CORE;
    this.metadata.children.unshift(...describeBook(book, this.isEpub3));
    if (this.named('language').length === 0) {
      this.metadata.children.push(element('dc:language', {}, [languageOf(book.language)]));
    }
  }

  addCover(href: string, mediaType: string): void {
    const [id, old, declaration] = ['anaquel-cover', this.cover, this.meta('cover')];
    if (old) old.attributes['properties'] = undefined;
    const properties = this.isEpub3 ? 'cover-image' : undefined;
    this.manifest.children.push(element('item', { id, href, 'media-type': mediaType, properties }));
    if (declaration) declaration.attributes['content'] = id;
    else this.metadata.children.push(element('meta', { name: 'cover', content: id }));
  }

  toXml(): string {
    return toXmlDocument(this.root);
  }

  private named(name: string): Element[] {
    return this.fields.filter((field) => localName(field) === name);
  }

  private meta(name: string): Element | undefined {
    return this.fields.find(({ attributes }) => attributes['name'] === name);
  }

  private collections(): Element[] {
    return this.fields.filter(({ attributes }) => attributes['property'] === 'belongs-to-collection');
  }

  private authors(): Element[] {
    return this.named('creator').filter(
      (creator) => (attribute(creator, 'role') ?? this.refined(creator, 'role') ?? 'aut') === 'aut',
    );
  }

  private refinements({ attributes: { id } }: Element): Element[] {
    return id ? this.fields.filter(({ attributes }) => attributes['refines'] === `#${id}`) : [];
  }

  private refined(field: Element, property: string): string | undefined {
    const refinement = this.refinements(field).find(({ attributes }) => attributes['property'] === property);
    return refinement && textOf(refinement).trim();
  }
}
