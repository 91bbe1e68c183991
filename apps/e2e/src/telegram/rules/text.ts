import { badRequest } from '../api-error';
import type { ParsedText } from '../types';
import { parseHtml } from './html';

export type FormattedText = ParsedText & { html: string };

/** Telegram counts code points. */
export function lengthOf(text: string): number {
  return [...text].length;
}

function parse(html: string, parseMode = ''): FormattedText {
  if (Buffer.byteLength(html) > 32_768) throw badRequest('text is too long');
  if (!/^(html)?$/i.test(parseMode)) throw badRequest('unsupported parse_mode');
  const parsed = parseMode ? parseHtml(html) : { text: html, entities: [] };
  const text = parsed.text.trim();
  const trimmedOff = parsed.text.length - parsed.text.trimStart().length;
  const entities = parsed.entities.map((entity) => {
    const offset = Math.max(0, entity.offset - trimmedOff);
    return {
      ...entity,
      offset,
      length: Math.min(text.length, entity.offset + entity.length - trimmedOff) - offset,
    };
  });
  return { html, text, entities: entities.filter(({ length }) => length > 0) };
}

export function messageText(html = '', parseMode?: string): FormattedText {
  const parsed = parse(html, parseMode);
  if (!parsed.text) throw badRequest('message text is empty');
  if (lengthOf(parsed.text) > 4096) throw badRequest('message is too long');
  return parsed;
}

export function captionText(html = '', parseMode?: string): FormattedText {
  const parsed = parse(html, parseMode);
  if (lengthOf(parsed.text) > 1024) throw badRequest('message caption is too long');
  return parsed;
}
