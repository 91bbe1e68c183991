import { FileFault, firstNamed, named, textOf, type XmlElement } from '@anaquel/formats';
import type { RawMetadata } from '../metadata';
import { splitAuthors, splitTags } from './lists';

/** The fields of an OPF's `<metadata>`, under the rules of both EPUB 2 and EPUB 3. */
export class OpfMetadata {
  private readonly fields: XmlElement[];
  /** By `NAME`, or by `#ID PROPERTY` where it refines another element. */
  private readonly metas = new Map<string, string>();

  constructor(elements: XmlElement[]) {
    const metadata = firstNamed(elements, 'metadata');
    if (!metadata) throw new FileFault('bad-metadata', 'The OPF document is truncated or has no metadata.');
    // Packages older than EPUB wrap their fields in two groups.
    const isGrouped = firstNamed(metadata.children, 'dc-metadata');
    this.fields = isGrouped ? metadata.children.flatMap((group) => group.children) : metadata.children;
    for (const { attributes, text } of named(this.fields, 'meta')) {
      const name = (attributes['name'] ?? attributes['property'] ?? '').toLowerCase();
      const refined = attributes['refines']?.replace(/^#/, '');
      const key = refined ? `#${refined} ${name}` : name;
      const value = attributes['content'] ?? text.trim();
      // Someone with several roles counts as an author if that is one of them.
      if (!this.metas.has(key) || value === 'aut') this.metas.set(key, value);
    }
  }

  meta(name: string): string | undefined {
    return this.metas.get(name);
  }

  read(): RawMetadata {
    const description = firstNamed(this.fields, 'description');
    return {
      title: this.title(),
      authors: this.authors(),
      // Calibre writes the sort names of all of a book's authors on each of them.
      authorSorts: this.filled('creator').map((creator, at) => [
        creator.text,
        this.refinement(creator, 'file-as')
          ?.split(' & ')
          .find((_, place, all) => all.length === 1 || place === at),
      ]),
      ...this.series(),
      tags: named(this.fields, 'subject').flatMap(({ text }) => splitTags(text)),
      publisher: textOf(this.fields, 'publisher'),
      language: textOf(this.fields, 'language'),
      otherLanguages: this.filled('language').map(({ text }) => text),
      date: this.date(),
      description: description?.markup || description?.text,
      identifiers: named(this.fields, 'identifier').map(({ attributes, text }) => [
        attributes['scheme'] ?? '',
        text,
      ]),
      rating: this.meta('calibre:rating'),
    };
  }

  private refinement({ attributes }: XmlElement, name: string): string | undefined {
    return (attributes['id'] && this.metas.get(`#${attributes['id']} ${name}`)) || attributes[name];
  }

  private property(element: XmlElement, name: string): string | undefined {
    return this.refinement(element, name)?.toLowerCase();
  }

  private filled(name: string): XmlElement[] {
    return this.fields.filter((field) => field.name === name && field.text.trim());
  }

  private title(): string | undefined {
    const titles = this.filled('title');
    const ofType = (type: string): XmlElement | undefined =>
      titles.find((title) => this.property(title, 'title-type') === type);
    const main = ofType('main') ?? titles[0];
    const subtitle = ofType('subtitle');
    return main && subtitle && subtitle !== main ? `${main.text.trim()}: ${subtitle.text}` : main?.text;
  }

  /** Editors stand in when a book has no author; translators and illustrators never do. */
  private authors(): string[] {
    const creators = this.filled('creator');
    const inRole = (role: RegExp): XmlElement[] =>
      creators.filter((creator) => role.test(this.property(creator, 'role') ?? ''));
    const authors = inRole(/^(?:aut|author|cre|)$/);
    const place = (creator: XmlElement): number =>
      Number(this.property(creator, 'display-seq')) || creators.length;
    return (authors.length > 0 ? authors : inRole(/^edt$/))
      .sort((a, b) => place(a) - place(b))
      .flatMap(({ text }) => splitAuthors(text));
  }

  private series(): Pick<RawMetadata, 'series' | 'seriesIndex'> {
    const collections = this.fields.filter(
      ({ attributes }) => attributes['property'] === 'belongs-to-collection' && !attributes['refines'],
    );
    const calibreSeries = this.meta('calibre:series');
    const series =
      collections.find((collection) => this.property(collection, 'collection-type') === 'series') ??
      collections.find(
        (collection) =>
          !calibreSeries &&
          !this.property(collection, 'collection-type') &&
          this.property(collection, 'group-position'),
      );
    return series
      ? { series: series.text, seriesIndex: this.property(series, 'group-position') }
      : { series: calibreSeries, seriesIndex: this.meta('calibre:series_index') };
  }

  /** When the work was published, not when the file was made. */
  private date(): string | undefined {
    const dates = this.filled('date');
    const ofEvent = (event: RegExp): XmlElement | undefined =>
      dates.find((date) => event.test(this.property(date, 'event') ?? ''));
    return (ofEvent(/^original/) ?? ofEvent(/^(?:.*publi.*|issued|)$/))?.text;
  }
}
