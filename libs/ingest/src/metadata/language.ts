import { LRUCache } from 'lru-cache';

const MAX_LENGTH = 40;
/** Undetermined, several, none and uncoded. */
const NO_LANGUAGE = new Set(['und', 'mul', 'zxx', 'mis']);
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

let codesByName: Map<string, string> | undefined;

function namesIn(locale: string): Intl.DisplayNames {
  return new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' });
}

/** `Spanish`, `español` and `castellano` all give `es`. */
function codeOfName(name: string): string | undefined {
  if (!codesByName) {
    codesByName = new Map([['castellano', 'es']]);
    const [english, spanish] = [namesIn('en'), namesIn('es')];
    for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
      if (!english.of(code)) continue;
      for (const names of [english, spanish, namesIn(code)])
        codesByName.set(names.of(code)?.toLowerCase() ?? code, code);
    }
  }
  return codesByName.get(name.normalize('NFC'));
}

function canonicalTag(text: string): string | null {
  const [first = ''] = text
    .toLowerCase()
    .replaceAll('_', '-')
    .trim()
    .split(/\s*[,;(/.]/);
  const [, language, script = '', region = ''] =
    /^([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-\d{3})?(?:-|$)/.exec(first) ?? [];
  const tag = language ? language + script + region : codeOfName(first);
  if (!tag || NO_LANGUAGE.has(language ?? tag)) return null;
  // ICU knows the three-letter codes, both `fra` and `fre`. It has names for all real two-letter ones.
  const locale = new Intl.Locale(tag);
  return locale.language.length > 2 || namesIn('en').of(locale.language) ? locale.baseName : null;
}

let known: LRUCache<string, { tag: string | null }> | undefined;

/** A BCP 47 tag from a code of two or three letters, a POSIX locale or a language's name. */
export function normalizeLanguage(text: string | null | undefined): string | null {
  const trimmed = text?.trim();
  if (!trimmed || trimmed.length > MAX_LENGTH) return null;
  known ??= new LRUCache({ max: 1000, memoMethod: (key) => ({ tag: canonicalTag(key) }) });
  return known.memo(trimmed).tag;
}
