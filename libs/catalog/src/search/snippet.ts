import type { Snippet } from '@anaquel/contracts';
import { originalOffsets, searchable } from '../text/fold';
import { occurrences } from './occurrences';
import type { Term } from './parse-query';

const LENGTH = 160;
const LEAD = 40;
const MAX_PLACES_PER_TERM = 8;

/** Moves a cut to the nearest space in one direction or, in text with none, off the middle of a character. */
function cutAt(text: string, position: number, step: 1 | -1): number {
  if (position <= 0 || position >= text.length) return Math.min(Math.max(position, 0), text.length);
  for (let moved = 0; moved < 20; moved++) {
    if (text.charCodeAt(position + moved * step) <= 32) return position + moved * step + (step === 1 ? 1 : 0);
  }
  return /[\udc00-\udfff]/.test(text[position]!) ? position + step : position;
}

/** The stretch of a composed (NFC) synopsis that shows most of the terms, if it has any. */
export function snippetOf(synopsis: string, terms: Term[]): Snippet | undefined {
  const folded = searchable(synopsis).toLowerCase();
  const places = terms
    .flatMap((term) =>
      (term.field ? [] : [term.tokens, ...(term.forms ?? []).map((form) => form.split(' '))])
        .flatMap((tokens) => occurrences(folded, tokens))
        .slice(0, MAX_PLACES_PER_TERM)
        .map(([start, end]) => ({ start, end, term })),
    )
    .sort((a, b) => a.start - b.start)
    .filter((place, at, all) => at === 0 || place.start >= all[at - 1]!.end);

  let shown: typeof places = [];
  let mostShown = 0;
  for (const [at, first] of places.entries()) {
    const near = places
      .slice(at, at + 20)
      .filter((place) => place === first || place.end <= first.start + LENGTH - LEAD - 20);
    // Long words are the rare ones, and say more about why the book was found.
    const worth = [...new Set(near.map(({ term }) => term))].reduce(
      (sum, { tokens }) => sum + tokens.join('').length,
      0,
    );
    if (worth > mostShown) [shown, mostShown] = [near, worth];
  }
  if (shown.length === 0) return undefined;

  const offsets = originalOffsets(
    synopsis,
    shown.flatMap(({ start, end }) => [start, end]),
  );
  const from = cutAt(synopsis, offsets[0]! - LEAD, 1);
  const to = Math.max(cutAt(synopsis, from + LENGTH, -1), offsets.at(-1)!);
  const opening = from > 0 ? '…' : '';
  const shift = opening.length - from;
  return {
    text: opening + synopsis.slice(from, to).replaceAll('\n', ' ') + (to < synopsis.length ? '…' : ''),
    matches: shown.map((_, at) => ({ start: offsets[2 * at]! + shift, end: offsets[2 * at + 1]! + shift })),
  };
}
