import { expect, test, vi } from 'vitest';
import { GuessLimit } from '../src/ink/guess-limit';
import { inkOffers } from '../src/ink/ink-offers';
import { pairingPage } from '../src/ink/ink-pages';
import { bookWith } from './book';

// Without Calibre, whatever this machine has.
vi.stubEnv('PATH', '');

test.each([
  [['fb2'], null, true, ['kepub', 'epub']],
  [['epub', 'pdf'], 'pdf', true, ['pdf', 'kepub', 'epub']],
  [['azw3'], 'azw3', true, ['kepub', 'epub']],
  [['azw3'], null, false, ['kepub', 'epub', 'azw3']],
  [['fb2'], 'fb2', false, ['fb2', 'kepub', 'epub']],
  [['djvu'], 'epub', true, ['djvu']],
])(
  'a book in %j, for a reader of %j (on a Kobo: %j), is offered as %j',
  (formats, preferredFormat, isKobo, offered) => {
    expect(inkOffers(bookWith(formats), { preferredFormat, isKobo }).map(({ format }) => format)).toEqual(
      offered,
    );
  },
);

test('wrong codes are limited for each address, and for all together', () => {
  const limit = new GuessLimit();
  for (let miss = 0; miss < 5; miss++) limit.recordMiss('one');
  expect([limit.allows('one'), limit.allows('other')]).toEqual([false, true]);
  for (let miss = 0; miss < 100; miss++) limit.recordMiss(`address ${miss}`);
  expect(limit.allows('other')).toBe(false);
});

test('without a bot, the code comes from Settings', async () => {
  expect(await pairingPage('en', true)).toContain('/kobo');
  expect(await pairingPage('en', false)).toMatch(/^(?![^]*\/kobo)[^]*Settings/);
});
