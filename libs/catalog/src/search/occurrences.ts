function inWord(text: string, position: number): boolean {
  const code = text.charCodeAt(position);
  return (code >= 97 && code <= 122) || code >= 128 || (code >= 48 && code <= 57) || code === 95;
}

function phraseEnd(text: string, start: number, tokens: string[]): number {
  let position = start + tokens[0]!.length;
  for (let index = 1; index < tokens.length; index++) {
    if (inWord(text, position)) return -1;
    while (position < text.length && !inWord(text, position)) position++;
    if (!text.startsWith(tokens[index]!, position)) return -1;
    position += tokens[index]!.length;
  }
  return position;
}

/** The start and end of each place where lower-case searchable text has these tokens in a row. */
export function occurrences(text: string, tokens: string[], unfinished = false): [number, number][] {
  const found: [number, number][] = [];
  for (let start = text.indexOf(tokens[0]!); start >= 0; start = text.indexOf(tokens[0]!, start + 1)) {
    const end = inWord(text, start - 1) ? -1 : phraseEnd(text, start, tokens);
    if (end >= 0 && (unfinished || !inWord(text, end))) found.push([start, end]);
  }
  return found;
}
