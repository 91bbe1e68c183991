import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ALL_TITLES, type Household, openHousehold, startCommand } from './household';

let home: Household;
beforeAll(async () => void (home = await openHousehold({ ownerless: true })));
afterAll(() => home.close());

async function signIn(text: string) {
  const code = /\/#login=([\w-]+)/.exec(text)![1];
  const { body } = await home.product.call<any>('POST', '/api/sessions', { as: null, body: { code } });
  return `Bearer ${body.token}`;
}

const me = async (as: string) => (await home.product.call('GET', '/api/me', { as })).body;

describe('a new library', () => {
  it("makes the first opener of the console's link its owner, and nobody else", async () => {
    const start = startCommand((await home.product.waitForLog(/https:\/\/t\.me\/\S+/))[0]);
    expect((await home.owner.ask(start)).text).toContain("library's owner");
    const latecomer = home.telegram.user();
    expect((await latecomer.ask(start)).text).toContain('used already');
    expect(await home.titlesOf(latecomer)).toBe('no-access');

    await home.product.restart();
    expect((await home.owner.ask('/invite')).text).toContain('t.me');
    expect(home.product.logs.match(/no admin yet/g)).toHaveLength(1);
  });

  it('signs the owner in from the console, with or without a running server', async () => {
    const { product } = home;
    const fromLog = await signIn(product.logs);
    const fromRunning = await signIn((await product.run(['login-link'])).stdout);
    await product.stop();
    const { stdout, code } = await product.run(['login-link']);
    expect(code).toBe(0);
    await product.start();
    for (const session of [fromLog, fromRunning, await signIn(stdout)]) {
      expect(await me(session)).toMatchObject({ role: 'admin', hasChat: false });
    }
  });

  it('signs a reader in through /web, until an admin signs them out', async () => {
    const reader = await home.newReader();
    const session = await signIn(JSON.stringify(await reader.ask('/web')));
    expect(await me(session)).toMatchObject({ id: reader.id, role: 'reader', hasChat: true });
    await home.product.call('DELETE', `/api/admin/readers/${reader.id}/sessions`);
    expect(await me(session)).toMatchObject({ code: 'sign-in-expired' });
  });

  it('with ACCESS=public serves any Telegram account, but no anonymous browser', async () => {
    await home.product.restart({ ACCESS: 'public' });
    const passerBy = home.telegram.user();
    expect((await passerBy.ask('bunny')).text).toContain('Bunny Picnic');
    expect(await home.titlesOf(home.telegram.user())).toEqual(ALL_TITLES);
    expect((await home.product.call('GET', '/api/books', { as: null })).status).toBe(401);
  });
});
