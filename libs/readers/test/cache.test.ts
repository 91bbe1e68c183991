import { WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { ANA, BEN, CLUB, KIDS, type Library, openLibrary } from './library';

const ADMITTING = { allowed: true, membersAreReaders: true, botIsAdmin: true };
const TERMS = { maxUses: 1, days: 1, dailyQuota: 2, scope: KIDS };

const asReader = (library: Library) => library.readers.change(ANA.id, { role: 'reader' }, 0);
const inClub = (library: Library) => {
  library.telegramSays(async (groupId) => groupId === CLUB);
  library.groups.write(CLUB, ADMITTING);
};

interface Write {
  given?: (library: Library) => unknown;
  write: (library: Library) => unknown;
  group?: number;
  next: object;
}

const WRITES: Record<string, Write> = {
  'adding a reader': { write: asReader, next: { caller: { role: 'reader' } } },
  'approving a request': {
    given: (l) => l.requests.ask(ANA),
    write: (l) => l.requests.answer(ANA.id, true),
    next: { caller: { role: 'reader' } },
  },
  'redeeming an invite': {
    write: async (l) => l.invites.redeem((await l.invites.create(TERMS)).id, ANA),
    next: { caller: { scope: KIDS, dailyQuota: 2 } },
  },
  'claiming the library': {
    write: (l) => l.ownerClaim.claim(l.ownerClaim.open()!, ANA),
    next: { caller: { role: 'admin' } },
  },
  'a block': {
    given: asReader,
    write: (l) => l.readers.change(ANA.id, { role: 'blocked' }, 0),
    next: { refusal: 'blocked' },
  },
  'ending access': {
    given: asReader,
    write: (l) => l.readers.change(ANA.id, { role: 'guest' }, 0),
    next: { refusal: 'stranger' },
  },
  'a scope': {
    given: asReader,
    write: (l) => l.readers.change(ANA.id, { scope: KIDS }, 0),
    next: { caller: { scope: KIDS } },
  },
  'a quota': {
    given: asReader,
    write: (l) => l.readers.change(ANA.id, { dailyQuota: 3 }, 0),
    next: { caller: { dailyQuota: 3 } },
  },
  'leave to add books': {
    given: asReader,
    write: (l) => l.readers.change(ANA.id, { mayAddBooks: true }, 0),
    next: { caller: { mayAddBooks: true } },
  },
  'a language': {
    given: asReader,
    write: (l) => l.readers.setPreferences(ANA.id, { language: 'en' }),
    next: { caller: { locale: 'en' } },
  },
  'a format': {
    given: asReader,
    write: (l) => l.readers.setPreferences(ANA.id, { preferredFormat: 'PDF' }),
    next: { caller: { preferredFormat: 'pdf' } },
  },
  'reading languages': {
    given: asReader,
    write: (l) => l.readers.setPreferences(ANA.id, { readingLanguages: ['es', 'en', 'es'] }),
    next: { caller: { readingLanguages: ['es', 'en'] } },
  },
  forgetting: {
    given: (l) => [
      asReader(l),
      l.readers.setPreferences(ANA.id, { preferredFormat: 'pdf', readingLanguages: ['es'] }),
    ],
    write: (l) => l.readers.forget(ANA.id),
    next: { caller: { preferredFormat: null, readingLanguages: [] } },
  },
  'allowing a group': {
    given: asReader,
    write: (l) => l.groups.write(CLUB, { allowed: true, filesAllowed: true }),
    group: CLUB,
    next: { caller: { role: 'reader' }, group: { filesAllowed: true } },
  },
  'letting members in': { write: inClub, next: { caller: { role: 'reader' } } },
  "a group's scope, for its members": {
    given: inClub,
    write: (l) => l.groups.write(CLUB, { scope: KIDS, dailyQuota: 4 }),
    next: { caller: { scope: KIDS, dailyQuota: 4 } },
  },
  "a group's language": {
    given: inClub,
    write: (l) => l.groups.setLanguage({ id: CLUB, title: 'Club' }, 'en'),
    group: CLUB,
    next: { locale: 'en' },
  },
  'removing a group': {
    given: inClub,
    write: (l) => l.memberships.removeGroup(CLUB),
    next: { refusal: 'stranger' },
  },
  'migrating a group': {
    given: inClub,
    write: (l) => l.memberships.migrateGroup(CLUB, -200),
    group: -200,
    next: { caller: { role: 'reader' } },
  },
  'leaving a group': {
    given: inClub,
    write: (l) => [l.telegramSays(async () => false), l.memberships.memberChanged(CLUB, ANA.id, false)],
    next: { refusal: 'stranger' },
  },
  'joining a group': {
    given: (l) => [inClub(l), l.telegramSays(async () => false)],
    write: (l) => [l.telegramSays(async () => true), l.memberships.memberChanged(CLUB, ANA.id, true)],
    next: { caller: { role: 'reader' } },
  },
};

describe('cache-first access', () => {
  it.for(Object.entries(WRITES))('the very next read sees %s', async ([, { given, write, group, next }]) => {
    const library = await openLibrary();
    given?.(library);
    await library.policy.admit(ANA, group);
    expect(await library.policy.admit(ANA, group)).not.toMatchObject(next);
    await write(library);
    expect(await library.policy.admit(ANA, group)).toMatchObject(next);
  });

  it('reads nothing from SQLite once warm', async () => {
    const library = await openLibrary();
    inClub(library);
    library.readers.change(BEN.id, { role: 'blocked' }, 0);
    const token = library.tokens.issue('session', ANA.id, 60);
    const readAll = async () => [
      await library.policy.admit(ANA),
      await library.policy.admit(ANA, CLUB),
      await library.policy.admit(ANA, -7),
      await library.policy.admit(BEN),
      library.readers.preferences(ANA.id),
      library.sessions.identify(token),
    ];
    const cold = await readAll();

    const statement = Object.getPrototypeOf(library.state.sql.prepare('SELECT 1'));
    const spies = ['all', 'get', 'run'].map((method) => vi.spyOn(statement, method));
    expect(await readAll()).toEqual(cold);
    expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
    library.readers.get(999);
    expect(spies[0]).toHaveBeenCalledOnce();
    vi.restoreAllMocks();
  });

  it('keeps no trace of a write that was rolled back', async () => {
    const library = await openLibrary();
    expect(() =>
      library.state.transaction(() => {
        asReader(library);
        library.readers.get(ANA.id);
        throw new Error('disk full');
      }),
    ).toThrow('disk full');
    expect(library.policy.callerFor(ANA.id)).toBeNull();
  });

  it('agrees with the database after any series of writes', async () => {
    const { readers } = await openLibrary();
    const id = fc.integer({ min: 1, max: 4 });
    const changes = fc.record(
      {
        role: fc.constantFrom('admin', 'reader', 'guest', 'blocked'),
        scope: fc.constantFrom(null, KIDS, WHOLE_CATALOG),
        dailyQuota: fc.option(fc.integer({ min: 1, max: 9 })),
      },
      { requiredKeys: [] },
    );
    const step = fc.oneof(
      fc.tuple(id, changes).map(
        ([one, change]) =>
          () =>
            readers.change(one, change, 0),
      ),
      fc.tuple(id, fc.string()).map(
        ([one, name]) =>
          () =>
            readers.remember({ id: one, first_name: name }),
      ),
      id.map((one) => () => readers.forget(one)),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 6 }), async (steps) => {
        for (const run of steps) run();
        for (const stored of (await readers.list({ limit: 10 })).items)
          expect(readers.get(stored.id)).toEqual(stored);
      }),
      { seed: 6, numRuns: 40 },
    );
  });
});
