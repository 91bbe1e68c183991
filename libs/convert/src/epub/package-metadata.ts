import { type Element, element } from '../markup/tree';
import type { ConvertedMetadata } from '../publication';

export const DUBLIN_CORE = 'http://purl.org/dc/elements/1.1/';

/** The title, authors and series as a package document states them. Kobo and KOReader read Calibre's series. */
export function describeBook({ title, authors, series }: ConvertedMetadata, isEpub3: boolean): Element[] {
  const fields = [
    element('dc:title', {}, [title]),
    ...authors.map((name) => element('dc:creator', {}, [name])),
  ];
  if (!series) return fields;
  const position = series.index === null ? [] : [String(series.index)];
  const refine = (property: string, value: string): Element =>
    element('meta', { refines: '#anaquel-series', property }, [value]);
  const collection = [
    element('meta', { id: 'anaquel-series', property: 'belongs-to-collection' }, [series.name]),
    refine('collection-type', 'series'),
    ...position.map((index) => refine('group-position', index)),
  ];
  return [
    ...fields,
    element('meta', { name: 'calibre:series', content: series.name }),
    ...position.map((content) => element('meta', { name: 'calibre:series_index', content })),
    ...(isEpub3 ? collection : []),
  ];
}

/** Amazon refuses a book with no language. */
export function languageOf(...candidates: (string | null | undefined)[]): string {
  return candidates.find((tag) => /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(tag ?? '')) ?? 'und';
}
