import { Access, type Caller, CurrentCaller, UrlSigner } from '@anaquel/platform';
import { Controller, Get, Injectable } from '@nestjs/common';
import { sign } from '@tma.js/init-data-node';
import fc from 'fast-check';
import type { FastifyRequest } from 'fastify';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Accepts, authorization, type Credential, Tokens } from '../src';
import { ADMIN_TOKEN, ANA, BOT_TOKEN, openLibrary } from './library';

@Injectable()
class DeviceKey implements Credential {
  readonly challenge = 'Device';
  constructor(private readonly tokens: Tokens) {}

  identify(request: FastifyRequest) {
    const key = authorization(request, 'device');
    return key === undefined ? undefined : this.tokens.identify('device', key);
  }
}

@Controller()
class Routes {
  @Get('cover/:id') @Access('signed') cover(@CurrentCaller() caller: Caller) {
    return { id: caller.readerId };
  }
  @Get('feed') @Access('reader') @Accepts(DeviceKey) feed(@CurrentCaller() caller: Caller) {
    return { id: caller.readerId };
  }
  @Get('unmarked') unmarked(@CurrentCaller() caller: Caller) {
    return { id: caller.readerId };
  }
}

async function start(env = {}) {
  const library = await openLibrary(env, { controllers: [Routes], providers: [DeviceKey] });
  const call = (method: string, url: string, header?: string, payload?: object) =>
    library.app.inject({
      method: method as 'GET',
      url,
      payload,
      headers: header ? { authorization: header } : {},
    });
  /** The caller's id, or the code of the refusal. */
  const who = async (url: string, header?: string) => {
    const { id, code } = (await call('GET', url, header)).json();
    return id ?? code;
  };
  const signIn = (link: string) =>
    call('POST', '/api/sessions', undefined, { code: link.split('#login=')[1] });
  const session = async (readerId: number) =>
    `Bearer ${(await signIn(library.sessions.loginLink(readerId))).json().token}`;
  library.readers.change(ANA.id, { role: 'reader' }, 0);
  return { ...library, call, who, signIn, session, signer: library.app.get(UrlSigner) };
}

const tma = (user: object = ANA, token = BOT_TOKEN) => `tma ${sign({ user } as never, token, new Date())}`;
const travel = (hours: number) => vi.setSystemTime(Date.now() + hours * 3_600_000);
afterEach(() => void vi.useRealTimers());

describe('initData', () => {
  it('works for a day, also once it is cached', async () => {
    const { who } = await start();
    const header = tma();
    travel(23.9);
    expect(await who('/api/me', header)).toBe(ANA.id);
    travel(0.2);
    expect(await who('/api/me', header)).toBe('sign-in-expired');
  });

  it("is refused when it is altered, another bot's, or there is no bot", async () => {
    const { who } = await start();
    for (const header of [
      tma().replace('42', '43'),
      tma(ANA, '2:other'),
      'tma user=%7B',
      `${tma()}&extra=1`,
    ]) {
      expect(await who('/api/me', header)).toBe('invalid-credential');
    }
    const botless = await start({ TELEGRAM_BOT_TOKEN: undefined });
    expect(await botless.who('/api/me', tma(ANA, ''))).toBe('invalid-credential');
  });

  it('carries any name', async () => {
    const { call } = await start();
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 1 }), async (name) => {
        expect((await call('GET', '/api/me', tma({ ...ANA, first_name: name }))).json().name).toBe(name);
      }),
      { seed: 2, numRuns: 30, examples: [['a+b &c=/"\\ %41']] },
    );
  });
});

describe('the guard', () => {
  it('tells no sign-in, no access, a block and too little a role apart', async () => {
    const { who, readers } = await start();
    expect(await who('/api/me')).toBe('sign-in-required');
    expect(await who('/api/me', 'Bearer wrong')).toBe('sign-in-expired');
    expect(await who('/api/me', tma({ id: 9, first_name: 'Stranger' }))).toBe('no-access');
    expect(await who('/unmarked', tma())).toBe('admins-only');
    expect(await who('/unmarked', `bearer  ${ADMIN_TOKEN}`)).toBe(0);
    readers.change(ANA.id, { role: 'blocked' }, 0);
    expect(await who('/api/me', tma())).toBe('blocked');
  });

  it('wants a credential in a public library too', async () => {
    const { who } = await start({ ACCESS: 'public' });
    expect(await who('/api/me')).toBe('sign-in-required');
    expect(await who('/api/me', tma({ id: 9, first_name: 'Stranger' }))).toBe(9);
  });

  it('takes a signed URL for its own path only, until it expires or its reader is blocked', async () => {
    const { who, signer, readers, policy } = await start();
    const ana = policy.callerFor(ANA.id)!;
    const url = signer.sign('/cover/1', ana, 3600);
    expect(await who(`${url}&v=2`)).toBe(ANA.id);
    expect(await who(url.replace('/1', '/2'))).toBe('sign-in-expired');
    expect(await who(url.replace('sig=42', 'sig=0'))).toBe('sign-in-expired');
    expect(await who(signer.sign('/api/me', ana, 60))).toBe('sign-in-required');
    readers.change(ANA.id, { role: 'blocked' }, 0);
    expect(await who(url)).toBe('blocked');
    travel(2);
    expect(await who(url)).toBe('sign-in-expired');
  });

  it('takes a further credential only where a route accepts it', async () => {
    const { who, call, tokens } = await start();
    const key = tokens.issue('device', ANA.id, null);
    expect(await who('/feed', `Device ${key}`)).toBe(ANA.id);
    expect(await who('/api/me', `Device ${key}`)).toBe('sign-in-required');
    expect(await who('/api/me', `Bearer ${key}`)).toBe('sign-in-expired');
    expect((await call('GET', '/feed')).headers['www-authenticate']).toBe('Device');
  });
});

describe('sessions', () => {
  it('begin with a link that works once, for an hour, and is no token itself', async () => {
    const { sessions, signIn, who } = await start();
    const [link, late] = [sessions.loginLink(ANA.id), sessions.loginLink(ANA.id)];
    expect(await who('/api/me', `Bearer ${link.split('=')[1]}`)).toBe('sign-in-expired');
    const { token } = (await signIn(link)).json();
    expect((await signIn(link)).json().code).toBe('login-link-expired');
    travel(1.1);
    expect((await signIn(late)).statusCode).toBe(401);
    expect(await who('/api/me', `Bearer ${token}`)).toBe(ANA.id);
    travel(90 * 24);
    expect(await who('/api/me', `Bearer ${token}`)).toBe('sign-in-expired');
  });

  it('end one at a time or all at once, and are not stored as they are', async () => {
    const { session, who, call, state } = await start();
    const [phone, laptop, tablet, owner] = await Promise.all([ANA.id, ANA.id, ANA.id, 0].map(session));
    expect(JSON.stringify(state.sql.prepare('SELECT * FROM tokens').all())).not.toContain(phone!.slice(7));
    const everyone = () =>
      Promise.all([phone, laptop, tablet, owner].map((header) => who('/api/me', header)));
    expect(await everyone()).toEqual([42, 42, 42, 0]);
    await call('DELETE', '/api/sessions/current', phone);
    expect(await everyone()).toEqual(['sign-in-expired', 42, 42, 0]);
    await call('DELETE', '/api/sessions', laptop);
    expect(await everyone()).toEqual(['sign-in-expired', 'sign-in-expired', 'sign-in-expired', 0]);
  });

  it('are limited to the latest twenty of a reader', async () => {
    const { tokens } = await start();
    const issued = Array.from({ length: 21 }, () => tokens.issue('session', ANA.id, 60));
    expect(issued.map((token) => tokens.identify('session', token)?.readerId ?? null)).toEqual([
      null,
      ...Array(20).fill(ANA.id),
    ]);
  });
});

describe('/api/me', () => {
  it('changes one preference and leaves the other', async () => {
    const { call } = await start();
    await call('PATCH', '/api/me', tma(), { preferredFormat: 'pdf' });
    const changed = await call('PATCH', '/api/me', tma(), { language: 'en' });
    expect(changed.json()).toMatchObject({ locale: 'en', preferredFormat: 'pdf', hasChat: true });
    expect((await call('PATCH', '/api/me', tma(), { language: null })).json().locale).toBe('es');
    expect((await call('PATCH', '/api/me', tma(), { language: 'tlh' })).statusCode).toBe(400);
  });
});
