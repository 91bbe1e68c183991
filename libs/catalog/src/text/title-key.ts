const KEY_LENGTH = 48;
const MAX_DIGITS = 9;

/** Each number after its length, so that 2 sorts before 10. */
function inNumericOrder(text: string): string {
  return text.replace(/0*(\d+)/g, (_, digits: string) => `${Math.min(digits.length, MAX_DIGITS)}${digits}`);
}

/** What the title order looks at: the beginning of a folded title, and the first numbers in the rest, for volumes. */
export function titleKey(foldedTitle: string): string {
  const title = inNumericOrder(foldedTitle);
  const beginning = title.slice(0, KEY_LENGTH).replace(/[\ud800-\udbff]$/, '');
  return beginning + (title.slice(KEY_LENGTH).match(/\d{1,10}/g) ?? []).slice(0, 3).join(' ');
}
