import { FileFault } from '@anaquel/formats';
import { cleanAttributes, cleanHtml } from '../../markup/clean-html';
import { type Element, element, findAll, parseMarkup } from '../../markup/tree';
import type { Chapter, Publication } from '../../publication';
import { anchorId, sortedSet, withAnchors } from './anchors';
import type { MobiBook } from './mobi-book';
import type { IndexEntry } from './mobi-index';

/** Tags in the indexes of skeletons, of fragments and of the contents. */
const TAG = { fragmentCount: 1, range: 6, target: 6 };
const LINK = /kindle:pos:fid:(\w+):off:(\w+)/g;
const RESOURCE = /kindle:(embed|flow):(\w+)(?:\?mime=[\w/+.-]+)?/g;

/** The text, and after it each style sheet and SVG picture. */
function flowsOf(book: MobiBook, text: Buffer): Buffer[] {
  const table = book.record(book.header.field('flows') ?? NaN);
  if (table.toString('latin1', 0, 4) !== 'FDST') return [text];
  return Array.from({ length: Math.min(table.readUInt32BE(8), table.length >> 3) }, (_, index) =>
    text.subarray(table.readUInt32BE(12 + index * 8), table.readUInt32BE(16 + index * 8)),
  );
}

/** Each page is stored as a skeleton, followed by the fragments that go into it. */
function assemble(
  text: Buffer,
  skeletons: IndexEntry[],
  fragments: IndexEntry[],
): { start: number; html: Buffer }[] {
  let next = 0;
  let end = 0;
  return skeletons.map(({ values }) => {
    const [start = 0, length = 0] = values.get(TAG.range) ?? [];
    if (start < end) throw new FileFault('damaged', "The book's pages overlap.");
    end = start + length;
    let html = text.subarray(start, end);
    for (const fragment of fragments.slice(next, (next += values.get(TAG.fragmentCount)?.[0] ?? 0))) {
      const at = Number(fragment.label) - start;
      const inserted = text.subarray(end, (end += fragment.values.get(TAG.range)?.[1] ?? 0));
      html = Buffer.concat([html.subarray(0, at), inserted, html.subarray(at)]);
    }
    return { start, html };
  });
}

function headOf(root: Element): Element[] {
  return findAll(root, /^(?:link|style|meta)$/).flatMap(({ name, attributes, children }) => {
    const { href, content } = attributes;
    if (name === 'style') return element(name, {}, children);
    if (name === 'link') return href?.endsWith('.css') ? element(name, { rel: 'stylesheet', href }) : [];
    return attributes['name'] === 'viewport' ? element(name, { name: 'viewport', content }) : [];
  });
}

function toChapter(html: string): Chapter {
  const root = parseMarkup(html, 'html');
  const [body] = findAll(root, 'body');
  return {
    head: headOf(root),
    body: element('body', body && cleanAttributes(body), cleanHtml(root.children)),
  };
}

/** The format of AZW3: an EPUB's pages and style sheets, cut up, with their links turned into numbers. */
export function readKf8(book: MobiBook, raw: Buffer): Pick<Publication, 'chapters' | 'contents'> {
  const [text = raw, ...flows] = flowsOf(book, raw);
  const fragments = book.index('fragments')?.entries ?? [];
  const positionOf = (fragment = 0, offset = 0): number => Number(fragments[fragment]?.label) + offset;
  const targetOf = (fragment = '', offset = ''): number =>
    positionOf(parseInt(fragment, 32), parseInt(offset, 32));
  const indexed = book.contents(({ values }) => positionOf(...(values.get(TAG.target) ?? [])));
  const pages = assemble(text, book.index('skeletons')?.entries ?? [], fragments);
  const linked = pages.flatMap(({ html }) =>
    [...html.toString('latin1').matchAll(LINK)].map(([, fragment, offset]) => targetOf(fragment, offset)),
  );
  const positions = sortedSet([...linked, ...indexed.map(({ position }) => position)]);

  const flowTexts = flows.map((flow) => book.header.decode(flow));
  const flowNames = flowTexts.map((flow, index) => `flow${index + 1}.${/<svg\b/.test(flow) ? 'svg' : 'css'}`);
  const relink = (source: string): string =>
    source
      .replace(LINK, (_, fragment: string, offset: string) => `#${anchorId(targetOf(fragment, offset))}`)
      .replace(RESOURCE, (_, kind: string, digits: string) => {
        const number = parseInt(digits, 32);
        return (kind === 'flow' ? flowNames[number - 1] : book.resource(number)) ?? '';
      });
  flowNames.forEach((name, index) => {
    const mediaType = name.endsWith('.svg') ? 'image/svg+xml' : 'text/css';
    book.resources.set(name, { mediaType, bytes: Buffer.from(relink(flowTexts[index] ?? '')) });
  });
  return {
    chapters: pages.map(({ start, html }) =>
      toChapter(relink(book.header.decode(withAnchors(html, positions, start)))),
    ),
    contents: indexed.map(({ position, ...entry }) => ({ ...entry, id: anchorId(position) })),
  };
}
