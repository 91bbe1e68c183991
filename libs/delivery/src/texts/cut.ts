let graphemes: Intl.Segmenter | undefined;

/** At most `max` UTF-16 units, ending on a whole character and, when shortened, in `mark`. */
export function cut(text: string, max: number, mark = '…'): string {
  if (text.length <= max) return text;
  graphemes ??= new Intl.Segmenter();
  const end = graphemes.segment(text.slice(0, max + 2)).containing(max - mark.length)?.index ?? 0;
  return text.slice(0, end).trimEnd() + mark;
}
