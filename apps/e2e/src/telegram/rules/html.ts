import { type ApiError, badRequest } from '../api-error';
import type { Entity, ParsedText } from '../types';

const ENTITY_TYPES = new Map(
  Object.entries({
    bold: 'b strong',
    italic: 'i em',
    underline: 'u ins',
    strikethrough: 's strike del',
    text_link: 'a',
    code: 'code',
    pre: 'pre',
    blockquote: 'blockquote',
    spoiler: 'tg-spoiler span',
    custom_emoji: 'tg-emoji',
    date_time: 'tg-time',
  }).flatMap(([type, tags]) => tags.split(' ').map((tag) => [tag, type] as const)),
);

const NAMED = { lt: '<', gt: '>', amp: '&', quot: '"' };
const ATTRIBUTE = /\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([a-z\d.-]+)))?/gi;
const PIECE = new RegExp(
  `(?<plain>[^<]+)|</(?<end>[^\\s>]*)\\s*>|<(?<start>[^\\s>]*)(?:(?<attributes>(?:${ATTRIBUTE.source})*)\\s*>)?`,
  'gi',
);

/** Four named references and the numeric ones; any other stays as it is. */
function decode(text: string): string {
  return text.replace(
    /&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#(\d{1,7}|x[\da-fA-F]{1,6}));?/g,
    (whole, name?: keyof typeof NAMED, digits?: string) => {
      if (name) return NAMED[name];
      const codePoint = Number(`0${digits}`);
      return codePoint > 0 && codePoint < 0x10ffff ? String.fromCodePoint(codePoint) : whole;
    },
  );
}

function attributeOf(attributes: string, wanted: string): string | undefined {
  const found = [...attributes.matchAll(ATTRIBUTE)].find(([, name]) => name === wanted);
  return found && decode(found[2] ?? found[3] ?? found[4] ?? '');
}

export function parseHtml(html: string): ParsedText {
  const entities: Entity[] = [];
  const open: (Omit<Entity, 'length'> & { tag: string })[] = [];
  const fault = (what: string): ApiError => badRequest(`can't parse entities: ${what}`);
  let text = '';

  for (const piece of html.matchAll(PIECE)) {
    const { plain, start, end, attributes } = piece.groups!;
    const where = (): string => `at byte offset ${Buffer.byteLength(html.slice(0, piece.index))}`;
    if (plain !== undefined) {
      text += decode(plain);
    } else if (end !== undefined) {
      const last = open.pop();
      if (!last) throw fault(`Unexpected end tag ${where()}`);
      const { tag, ...entity } = last;
      if (end && end.toLowerCase() !== tag) {
        throw fault(`Unmatched end tag ${where()}, expected "</${tag}>", found "</${end}>"`);
      }
      if (text.length > entity.offset) entities.push({ ...entity, length: text.length - entity.offset });
    } else {
      const tag = start!.toLowerCase();
      const type = ENTITY_TYPES.get(tag);
      if (!type) throw fault(`Unsupported start tag "${tag}" ${where()}`);
      if (attributes === undefined) throw fault(`Unclosed start tag ${where()}`);
      if (tag === 'span' && attributeOf(attributes, 'class') !== 'tg-spoiler') {
        throw fault(`Tag "span" must have class "tg-spoiler" ${where()}`);
      }
      open.push({
        tag,
        type,
        offset: text.length,
        ...(tag === 'a' && { url: attributeOf(attributes, 'href') }),
      });
    }
  }
  if (open.length > 0) throw fault(`Can't find end tag corresponding to start tag "${open.at(-1)!.tag}"`);
  return { text, entities: entities.sort((a, b) => a.offset - b.offset || b.length - a.length) };
}
