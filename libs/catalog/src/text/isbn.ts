/** The digits of text that is shaped like an ISBN, whatever its check digit. */
export function isbnDigits(text: string): string | null {
  const digits = text
    .toLowerCase()
    .replace(/^\s*isbn(?:-?1[03](?=[:\s]))?:?/, '')
    .replace(/[\s\p{Pd}]/gu, '');
  return /^(?:97[89]\d{10}|\d{9}[\dx])$/.test(digits) ? digits : null;
}

function weightedSum(digits: string, weight: (position: number) => number): number {
  return [...digits].reduce((sum, digit, position) => sum + Number(digit) * weight(position), 0);
}

/** An ISBN in its 10-digit and 13-digit forms, as far as it has both. */
export function isbnForms(text: string): string[] {
  const digits = isbnDigits(text);
  if (!digits) return [];
  if (digits.length === 10) {
    const stem = `978${digits.slice(0, 9)}`;
    return [digits, stem + (weightedSum(stem, (position) => (position % 2 ? 7 : 9)) % 10)];
  }
  if (!digits.startsWith('978')) return [digits];
  const stem = digits.slice(3, 12);
  const check = weightedSum(stem, (position) => position + 1) % 11;
  return [digits, stem + (check === 10 ? 'x' : check)];
}
