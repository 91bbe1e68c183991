import { isbnDigits } from '@anaquel/catalog';

const MAX_IDENTIFIERS = 20;
const MAX_LENGTH = 256;
/** These name a record in one program, not the book. */
const INTERNAL = new Set(['uuid', 'calibre']);
const SCHEME = /^[a-z][\w.-]{0,31}$/;

function isbnIn(value: string): string | null {
  return isbnDigits(value.replace(/^urn:/i, ''))?.toUpperCase() ?? null;
}

function passesIsbn10Check(isbn: string): boolean {
  return (
    [...isbn].reduce((sum, digit, at) => sum + (10 - at) * (digit === 'X' ? 10 : Number(digit)), 0) % 11 === 0
  );
}

/** An identifier without a scheme may carry one (`urn:isbn:…`, `doi:…`) or plainly be an ISBN. */
function withScheme(value: string): [scheme: string, value: string] {
  if (/^https?:/i.test(value)) return ['url', value];
  const [, scheme, rest] = /^(?:urn:)?([a-z][\w.-]*):(.+)/i.exec(value) ?? [];
  if (scheme && rest) return [scheme.toLowerCase(), rest.trim()];
  const isbn = isbnIn(value);
  return [isbn && (isbn.length === 13 || passesIsbn10Check(isbn)) ? 'isbn' : '', value];
}

/** The first value of each scheme; an ISBN loses its hyphens. */
export function normalizeIdentifiers(pairs: [scheme: string, value: string][]): Record<string, string> {
  const identifiers: Record<string, string> = {};
  let count = 0;
  for (const pair of pairs) {
    const stated = pair[0].trim().toLowerCase();
    const text = pair[1].trim();
    if (INTERNAL.has(stated) || text.length > MAX_LENGTH || /\p{Cc}/u.test(text)) continue;
    const [named, given] = stated && !/^urn:/i.test(text) ? [stated, text] : withScheme(text);
    const scheme = /^isbn-?1[03]$/.test(named) ? 'isbn' : named;
    const value = scheme === 'isbn' ? isbnIn(given) : given;
    if (!value || !SCHEME.test(scheme) || INTERNAL.has(scheme) || Object.hasOwn(identifiers, scheme))
      continue;
    identifiers[scheme] = value;
    if (++count === MAX_IDENTIFIERS) break;
  }
  return identifiers;
}
