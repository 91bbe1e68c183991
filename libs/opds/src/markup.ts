import { escapeUTF8 } from 'entities/escape';

/** XML or HTML that is ready to send. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

/** What XML 1.0 forbids even as a reference. One of these in a title would make a whole feed unreadable. */
// eslint-disable-next-line no-control-regex
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

function sourceOf(part: Part): string {
  if (typeof part === 'string') return escapeUTF8(part.replace(FORBIDDEN, ''));
  if (typeof part === 'number') return String(part);
  if (!part) return '';
  return part instanceof Markup
    ? part.source
    : part.reduce<string>((source, item) => source + sourceOf(item), '');
}

/** A template whose values stay text, unless they come from another such template. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((source, string, index) => source + sourceOf(parts[index - 1]) + string));
}
