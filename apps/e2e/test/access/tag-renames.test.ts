import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BOOKS, type Household, openHousehold } from './household';

let home: Household;
beforeAll(async () => {
  const books = [...BOOKS, { title: 'Zombie Feast', authors: ['Rot'], tags: ['Gore'] }];
  home = await openHousehold({ books });
});
afterAll(() => home.close());

async function rename(from: string, to: string) {
  home.calibre.renameTag(from, to);
  await home.product.scan();
}

describe('renaming a tag in Calibre', () => {
  it('keeps barred books barred, for readers, groups and invites, and tells the admins', async () => {
    const scope = { barredTags: ['horror'] };
    const kid = await home.newReader({ scope });
    const club = home.telegram.group({ title: 'School' });
    await home.product.call('PUT', `/api/admin/groups/${club.id}`, { body: { scope } });
    await home.product.call('POST', '/api/admin/invites', { body: { scope } });

    await rename('Horror', 'Terror');
    expect(await home.titlesOf(kid)).toEqual(['Bunny Picnic', 'Plain Ledger', 'Zombie Feast']);
    expect((await home.owner.chat.waitFor('Horror → Terror')).labels).toHaveLength(3);
    for (const list of ['groups', 'invites']) {
      const { items } = await home.product.get<any>(`/api/admin/${list}`);
      expect(items[0].scope.barredTags).toEqual(['horror', 'Terror']);
    }
  });

  it('is followed when it happened while the server was off', async () => {
    const kid = await home.newReader({ scope: { allowedTags: ['Children'] } });
    const teen = await home.newReader({ scope: { barredTags: ['Terror'] } });
    await home.product.stop();
    home.calibre.renameTag('Children', 'Kids');
    home.calibre.renameTag('Terror', 'Scary');
    await home.product.start();
    await home.product.waitForScan();
    expect(await home.titlesOf(kid)).toEqual(['Bunny Picnic']);
    expect(await home.titlesOf(teen)).not.toContain('Crypt Whispers');
  });

  it('puts a scope on hold when other books are merged into a tag that it allows', async () => {
    const kid = await home.newReader({ scope: { allowedTags: ['Business'] } });
    await rename('Gore', 'Business');
    expect(await home.titlesOf(kid)).toEqual([]);

    await home.owner.tap(`⏸ ${kid.id}`, await home.owner.chat.waitFor('Gore → Business'));
    await home.owner.tap('Resume');
    expect(await home.titlesOf(kid)).toEqual(['Plain Ledger', 'Zombie Feast']);
  });

  it('puts it on hold too when the merge happened while the catalogue was lost', async () => {
    const kid = await home.newReader({ scope: { allowedTags: ['Kids'] } });
    await home.product.stop();
    for (const end of ['', '-wal', '-shm'])
      rmSync(join(home.product.dataDir, `catalog.db${end}`), { force: true });
    home.calibre.renameTag('Scary', 'Kids');
    await home.product.start();
    await home.product.waitForScan();
    expect(await home.titlesOf(kid)).toEqual([]);
    await home.owner.chat.waitFor('Scary → ?');
  });
});
