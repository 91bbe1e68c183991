import { type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withinBoth } from '../src/policy/limits';
import { openLibrary } from './library';

const TAGS = ['a', 'b', 'c'];
const BOOKS = ['home', 'attic'].flatMap((library) =>
  Array.from({ length: 8 }, (_, bits) => ({ library, tags: TAGS.filter((_, index) => bits & (1 << index)) })),
);

const scopes = fc.record({
  libraries: fc.option(fc.subarray(['home', 'attic']), { freq: 2 }),
  allowedTags: fc.option(fc.subarray(TAGS), { freq: 2 }),
  barredTags: fc.subarray(TAGS, { maxLength: 1 }),
});

function visible({ libraries, allowedTags, alsoAllowedTags, barredTags }: Scope) {
  return BOOKS.filter(({ library, tags }) => {
    const hasAny = (listed: string[]) => tags.some((tag) => listed.includes(tag));
    const isAllowed = [allowedTags, alsoAllowedTags].every((listed) => !listed || hasAny(listed));
    return (libraries?.includes(library) ?? true) && isAllowed && !hasAny(barredTags);
  });
}

it('shows within two scopes exactly the books that both show', () => {
  fc.assert(
    fc.property(scopes, scopes, (first, second) => {
      const both = visible(first).filter((book) => visible(second).includes(book));
      expect(visible(withinBoth(first, second))).toEqual(both);
    }),
    { seed: 4 },
  );
});

it("never widens a member's limits, whatever becomes of their groups or their role", async () => {
  const { state, policy, readers, groups, memberships, invites, telegramSays } = await openLibrary();
  state.sql.pragma('synchronous = OFF');
  const invite = await invites.create({ maxUses: 9999, days: 1, dailyQuota: null, scope: WHOLE_CATALOG });
  const limits = fc.record({
    scope: scopes,
    dailyQuota: fc.option(fc.integer({ min: 1, max: 3 }), { freq: 2 }),
  });
  const steps = ['leave', 'demote bot', 'remove group', 'invite', 'reader', 'guest', 'blocked'] as const;
  let id = 0;

  await fc.assert(
    fc.asyncProperty(limits, limits, fc.array(fc.constantFrom(...steps)), async (first, second, story) => {
      const user = { id: ++id, first_name: 'Kid' };
      const [own, other] = [-2 * id, -2 * id - 1];
      const memberOf = new Set([own]);
      telegramSays(async (groupId) => memberOf.has(groupId));
      const open = { allowed: true, membersAreReaders: true, botIsAdmin: true };
      groups.write(own, { ...open, ...first });
      await policy.admit(user);
      groups.write(other, { ...open, ...second });
      memberOf.add(other);

      for (const step of story) {
        if (step === 'leave') {
          memberOf.delete(own);
          memberships.memberChanged(own, id, false);
        } else if (step === 'demote bot') memberships.botRightsChanged(own, false);
        else if (step === 'remove group') memberships.removeGroup(own);
        else if (step === 'invite') invites.redeem(invite.id, user);
        else readers.change(id, { role: step }, 0);
        const { caller } = await policy.admit(user);
        if (!caller) continue;
        expect(visible(first.scope)).toEqual(expect.arrayContaining(visible(caller.scope)));
        expect(caller.dailyQuota ?? Infinity).toBeLessThanOrEqual(first.dailyQuota ?? Infinity);
      }
      for (const group of [own, other]) memberships.removeGroup(group);
    }),
    { seed: 1 },
  );
});
