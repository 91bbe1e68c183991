const PLAIN_ASCII = /^[!-~]+(?: [!-~]+)*$/;
/** Controls, soft hyphens, zero-width spaces, byte-order marks and halves of surrogate pairs. */
const INVISIBLE = /[^\P{Cc}\t-\r]|[\u00ad\u200b\ufeff\ufffe\uffff\p{Cs}]/gu;
/** Nothing below U+0300 has another normal form. */
const UNUSUAL = /[^\t-\r -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027]/;

/** Composed Unicode with nothing invisible in it. */
export function cleanCharacters(text: string): string {
  return UNUSUAL.test(text) ? text.replace(INVISIBLE, '').normalize('NFC') : text;
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text
    .slice(0, maxLength - 1)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd()}…`;
}

/** One trimmed line, or null if nothing is left. */
export function cleanLine(text: string | null | undefined, maxLength: number): string | null {
  if (!text) return null;
  if (text.length <= maxLength && PLAIN_ASCII.test(text)) return text;
  return shorten(cleanCharacters(text).replace(/\s+/g, ' ').trim(), maxLength) || null;
}
