import { WHOLE_CATALOG } from '@anaquel/contracts';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ANA, BEN, CLUB, KIDS, openLibrary } from './library';

const DAY = 86_400_000;
const ADMITTING = { allowed: true, membersAreReaders: true, botIsAdmin: true };
const OPEN_TERMS = { maxUses: 1, days: 1, dailyQuota: null, scope: WHOLE_CATALOG };

const travel = (milliseconds: number) => vi.setSystemTime(Date.now() + milliseconds);
afterEach(() => void vi.useRealTimers());

describe('roles', () => {
  it('refuses a stranger in their language, and stores nothing about them', async () => {
    const { policy, readers } = await openLibrary();
    expect(await policy.admit(ANA)).toMatchObject({ refusal: 'stranger', locale: 'es' });
    expect(readers.get(ANA.id)).toBeUndefined();
  });

  it('makes ADMIN_IDS admins who cannot be demoted, for as long as they are named', async () => {
    const named = await openLibrary({ ADMIN_IDS: String(ANA.id) });
    expect((await named.policy.admit(ANA)).caller).toMatchObject({ role: 'admin', chatId: ANA.id });
    expect(named.readers.change(ANA.id, { role: 'blocked' }, 0)).toBe('fixed-admin');
    expect(named.ownerClaim.open()).toBeNull();
    named.readers.change(ANA.id, { role: 'admin' }, 0);

    const unnamed = await openLibrary({ DATA_DIR: named.dataDir });
    expect(await unnamed.policy.admit(ANA)).toMatchObject({ refusal: 'stranger' });
  });

  it('lets the owner link work once, and admins not demote themselves', async () => {
    const { ownerClaim, readers } = await openLibrary();
    const code = ownerClaim.open()!;
    expect([ownerClaim.claim('', BEN), ownerClaim.claim(code, ANA), ownerClaim.claim(code, BEN)]).toEqual([
      false,
      true,
      false,
    ]);
    expect(readers.change(ANA.id, { role: 'reader' }, ANA.id)).toBe('own-role');
  });

  it('lets everyone but the blocked into a public library, until it is private again', async () => {
    const open = await openLibrary({ ACCESS: 'public' });
    open.readers.change(BEN.id, { role: 'blocked' }, 0);
    expect((await open.policy.admit(ANA)).caller).toMatchObject({ role: 'reader', scope: WHOLE_CATALOG });
    expect(await open.policy.admit(BEN)).toMatchObject({ refusal: 'blocked' });
    expect(await open.policy.admit({ id: 7, first_name: 'Group', is_bot: true })).toMatchObject({
      caller: null,
    });

    open.readers.change(ANA.id, { scope: KIDS }, 0);
    expect((await open.policy.admit(ANA, CLUB)).caller?.scope).toEqual(KIDS);
    const closed = await openLibrary({ DATA_DIR: open.dataDir });
    expect(await closed.policy.admit(ANA)).toMatchObject({ refusal: 'stranger' });
  });

  it('shows nothing through a scope that is on hold', async () => {
    const { policy, readers } = await openLibrary();
    readers.change(ANA.id, { scope: { ...KIDS, onHold: true } }, 0);
    expect(policy.callerFor(ANA.id)?.scope).toMatchObject({ libraries: [], allowedTags: [] });
  });
});

describe('forgetting', () => {
  it('erases what is personal and keeps what admins decided', async () => {
    const { readers, requests, tokens, events } = await openLibrary();
    requests.ask({ ...ANA, username: 'ana' });
    readers.change(ANA.id, { role: 'blocked', scope: KIDS, dailyQuota: 2 }, 0);
    const token = tokens.issue('opds', ANA.id, null);
    const forgotten = vi.fn();
    events.on('forgotten', forgotten);

    readers.forget(ANA.id);
    expect(readers.get(ANA.id)).toMatchObject({ name: '', username: null, telegramLanguage: null });
    expect(readers.get(ANA.id)).toMatchObject({ role: 'blocked', scope: KIDS, dailyQuota: 2 });
    expect(tokens.identify('opds', token)).toBeNull();
    expect(forgotten).toHaveBeenCalledExactlyOnceWith(ANA.id);
  });

  it('erases in every module or in none', async () => {
    const failing = { provide: 'failing', useValue: { onForgetReader: vi.fn() } };
    failing.useValue.onForgetReader.mockImplementationOnce(() => {
      throw new Error('disk full');
    });
    const { readers, tokens } = await openLibrary({}, { providers: [failing] });
    readers.remember(ANA, { role: 'reader' });
    const token = tokens.issue('opds', ANA.id, null);
    const kept = () => [readers.get(ANA.id)?.name, tokens.identify('opds', token)?.readerId];

    expect(() => readers.forget(ANA.id)).toThrow('disk full');
    expect(kept()).toEqual(['Ana', ANA.id]);
    readers.forget(ANA.id);
    expect(kept()).toEqual(['', undefined]);
  });

  it('gives no second request for access', async () => {
    const { readers, requests } = await openLibrary();
    expect(requests.ask(ANA)).toBe(true);
    requests.answer(ANA.id, false);
    readers.forget(ANA.id);
    expect(requests.ask(ANA)).toBe(false);
    expect(requests.answer(ANA.id, true)).toBeNull();
  });
});

describe('invites', () => {
  it('end with their uses or their days', async () => {
    const { invites } = await openLibrary();
    const [once, lasting] = [
      await invites.create(OPEN_TERMS),
      await invites.create({ ...OPEN_TERMS, maxUses: 9 }),
    ];
    expect([invites.redeem(once.id, ANA), invites.redeem(once.id, BEN)]).toEqual(['admitted', 'invalid']);
    travel(DAY);
    expect(invites.redeem(lasting.id, BEN)).toBe('invalid');
  });

  it("lift neither a block nor a reader's limits, and are not spent trying", async () => {
    const { invites, readers, policy } = await openLibrary();
    readers.change(ANA.id, { scope: KIDS }, 0);
    readers.change(BEN.id, { role: 'blocked' }, 0);
    const { id } = await invites.create(OPEN_TERMS);
    expect([invites.redeem(id, ANA), invites.redeem(id, BEN)]).toEqual(['already-in', 'invalid']);

    readers.change(ANA.id, { role: 'guest' }, 0);
    expect(invites.redeem(id, ANA)).toBe('admitted');
    expect(policy.callerFor(ANA.id)?.scope).toEqual(KIDS);
  });
});

describe('groups', () => {
  it('are closed even to admins until allowed, and then have their own scope', async () => {
    const { policy, groups } = await openLibrary({ ADMIN_IDS: String(ANA.id) });
    expect(await policy.admit(ANA, CLUB)).toMatchObject({ refusal: 'group-not-allowed' });
    groups.write(CLUB, { allowed: true, scope: KIDS });
    expect((await policy.admit(ANA, CLUB)).caller?.scope).toEqual(KIDS);
    expect((await policy.admit(ANA)).caller?.scope).toBe(WHOLE_CATALOG);
    expect(await policy.admit(BEN, CLUB)).toMatchObject({ refusal: 'stranger' });
  });

  it("rank languages: the reader's choice, the group's, then Telegram's", async () => {
    const { policy, groups, readers } = await openLibrary({ ACCESS: 'public' });
    groups.setLanguage({ id: CLUB, title: 'Club' }, 'en');
    expect([(await policy.admit(ANA)).locale, (await policy.admit(ANA, CLUB)).locale]).toEqual(['es', 'en']);
    readers.setPreferences(ANA.id, { language: 'es' });
    expect((await policy.admit(ANA, CLUB)).locale).toBe('es');
  });

  it('give a member of two the restricted group, and never the wider one by default', async () => {
    const { policy, groups, telegramSays } = await openLibrary();
    groups.write(-200, ADMITTING);
    groups.write(CLUB, { ...ADMITTING, scope: KIDS });
    telegramSays(async (groupId, userId) => (userId === BEN.id && groupId === CLUB ? null : true));
    expect((await policy.admit(ANA)).caller?.scope).toEqual(KIDS);
    expect(await policy.admit(BEN)).toMatchObject({ refusal: 'stranger' });
  });

  it('ask Telegram once for a burst from a stranger', async () => {
    const { policy, groups, telegramSays } = await openLibrary();
    const probe = vi.fn(async () => false);
    telegramSays(probe);
    groups.write(CLUB, ADMITTING);
    await Promise.all([policy.admit(ANA), policy.admit(ANA)]);
    await policy.admit(ANA);
    expect(probe).toHaveBeenCalledOnce();
  });

  it.for([
    [false, 'stranger'],
    [null, undefined],
  ] as const)(
    'check a day-old membership again; on the answer %s the refusal is %s',
    async ([answer, refusal]) => {
      const before = await openLibrary();
      before.telegramSays(async () => true);
      before.groups.write(CLUB, ADMITTING);
      await before.policy.admit(ANA);

      travel(DAY);
      const after = await openLibrary({ DATA_DIR: before.dataDir });
      after.telegramSays(async () => answer);
      expect((await after.policy.admit(ANA)).refusal).toBe(refusal);
    },
  );

  it('let nobody in who left while Telegram was being asked', async () => {
    const { policy, groups, memberships, telegramSays } = await openLibrary();
    groups.write(CLUB, ADMITTING);
    telegramSays(async () => {
      await Promise.resolve();
      memberships.memberChanged(CLUB, ANA.id, false);
      return true;
    });
    expect(await policy.admit(ANA)).toMatchObject({ refusal: 'stranger' });
  });
});
