import japaneseToTraditional from 'opencc-js/dict/JPShinjitaiCharacters';
import traditionalToSimplified from 'opencc-js/dict/TSCharacters';

const HAN = /\p{sc=Han}/gu;
const KATAKANA = /[\u30a1-\u30f6\u30fd\u30fe]/g;
const KATAKANA_TO_HIRAGANA = -0x60;
/** Arabic and Persian; the Indic scripts; Thai, Lao, Burmese and Khmer. */
const DIGITS = /(?=\p{Nd})[\u0660-\u17e9]/gu;
/** A half nasal letter and the chandrabindu, for which Hindi also writes the anusvara. */
const NASALS = /[ङञणनम]\u094d|\u0901/g;
const NUKTA = /\u093c/g;

let simplified: Map<string, string> | undefined;

function simplifiedCharacters(): Map<string, string> {
  const pairs = (table: string): [string, string][] =>
    table.split('|').map((entry) => entry.split(' ', 2) as [string, string]);
  const characters = new Map(pairs(traditionalToSimplified));
  for (const [japanese, traditional] of pairs(japaneseToTraditional)) {
    const shared = characters.get(traditional);
    if (shared) characters.set(japanese, shared);
    else if (japanese !== traditional) characters.set(traditional, characters.get(japanese) ?? japanese);
  }
  return characters;
}

function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  // The Indic scripts have their zero at 6 in a row of the code chart, and the others at 0.
  return String((code & 15) - (code >= 0x900 && code < 0xe00 ? 6 : 0));
}

/** One way of writing, where a script has several: Simplified Chinese, hiragana, ASCII digits, the anusvara. */
export function unifyScripts(text: string): string {
  if (!/[\u0660-\uffff]/.test(text)) return text;
  return text
    .replace(HAN, (character) => (simplified ??= simplifiedCharacters()).get(character) ?? character)
    .replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA))
    .replace(DIGITS, asciiDigit)
    .replace(NASALS, '\u0902')
    .replace(NUKTA, '');
}
