import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findMatches } from '../src/ui/find-matches';

it.each([
  ['Cien años de soledad', 'anos sole', ['años', 'sole']],
  ['Ender’s Game', 'enders game', ['Ender’s', 'Game']],
  ['Stanisław Lem, Jo Nesbø', 'stanislaw nesbo', ['Stanisław', 'Nesbø']],
  ['Die Straße', 'strasse', ['Straße']],
  ['Ёлка', 'елка', ['Ёлка']],
  ['Cafe\u0301 noir', 'café', ['Cafe\u0301']],
  ['吾輩は猫である', '猫で', ['猫で']],
  ['A Tale and a Tub', 'a tale', ['A', 'Tale', 'a']],
  ['Sardine', 'dine', []],
  ['Dune', '* "', []],
])('in %s, marks what %s asks for', (text, query, marked) => {
  expect(findMatches(text, query).map(({ start, end }) => text.slice(start, end))).toEqual(marked);
});

it('gives ranges that are in order, apart and inside the text', () => {
  const words = fc.string({ unit: fc.constantFrom('a', 'á', 'ß', 's', '猫', '𠮷', '’', ' ', '\u0301', '<') });
  fc.assert(
    fc.property(words, words, (text, query) => {
      const edges = [0, ...findMatches(text, query).flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
    { seed: 7, numRuns: 500 },
  );
});
