import type { Scope } from '@anaquel/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { followRenames } from '../src/tag-renames/follow-renames';

const scopeOf = (allowedTags: string[] | null, barredTags: string[] = []) => ({
  libraries: null,
  allowedTags,
  barredTags,
});

const catalog = (isInUse: (tag: string) => boolean) => ({
  idOf: (tag: string) => tag.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase(),
  isInUse,
});

function shows({ allowedTags, barredTags, onHold }: Scope, tags: string[]) {
  const hasAny = (listed: string[]) => tags.some((tag) => listed.includes(tag));
  return (
    !onHold &&
    !hasAny(barredTags) &&
    !tags.some((tag) => barredTags.includes(tag[0]!)) &&
    (!allowedTags || hasAny(allowedTags))
  );
}

describe('following renamed tags', () => {
  it('never shows a book that was hidden', () => {
    const tag = fc.constantFrom('a', 'b', 'c', 'd', 'a.x', 'b.y');
    const tags = fc.uniqueArray(tag, { maxLength: 3 });
    const renames = fc.uniqueArray(fc.record({ from: tag, to: tags }), {
      selector: ({ from }) => from,
      maxLength: 3,
    });
    fc.assert(
      fc.property(fc.array(tags), fc.option(tags), tags, renames, (books, allowed, barred, changes) => {
        const before = scopeOf(allowed, barred);
        const { scope: after } = followRenames(
          before,
          changes,
          catalog((name) => books.flat().includes(name)),
        );
        for (const book of books.filter((hidden) => !shows(before, hidden))) {
          const renamed = book.flatMap((name) => changes.find(({ from }) => from === name)?.to ?? name);
          expect([shows(after, book), shows(after, renamed)]).toEqual([false, false]);
        }
      }),
      { seed: 6, numRuns: 3000 },
    );
  });

  it('keeps an allowed tag working under a new name, but does not follow it into a wider one', () => {
    const rename = [{ from: 'Niños', to: ['Kids'] }];
    expect(
      followRenames(
        scopeOf(['ninos']),
        rename,
        catalog(() => false),
      ).scope,
    ).toEqual(scopeOf(['ninos', 'Kids']));
    expect(
      followRenames(
        scopeOf(['ninos']),
        rename,
        catalog(() => true),
      ),
    ).toEqual({
      scope: scopeOf(['ninos']),
      causes: rename,
    });
  });

  it('has nothing to tell of other tags, or of a rename that it has followed', () => {
    const renames = [
      { from: 'Horror', to: ['Terror'] },
      { from: 'Cooking', to: [] },
    ];
    expect(
      followRenames(
        scopeOf(null, ['Horror', 'Terror']),
        renames,
        catalog(() => true),
      ).causes,
    ).toEqual([]);
  });
});
