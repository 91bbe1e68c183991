import { describe, expect, it } from 'vitest';
import { useFake } from './bot-client';

describe('the fake Bot API: faults', () => {
  const fake = useFake({ floodLimits: true });
  const send = () => fake.call('sendMessage', { text: 'a' });

  it('answers 401 to a wrong token and 404 to an unknown method', async () => {
    expect((await fetch(`${fake.telegram.url}/bot1:wrong/getMe`)).status).toBe(401);
    expect((await fake.call('sendBook')).description).toBe('Not Found: method not found');
  });

  it('injects each fault in turn, into the calls that it names', async () => {
    const { telegram, ana } = fake;
    telegram.inject({ chatId: 1, status: 500 });
    telegram.inject({ method: 'sendMessage', retryAfter: 7 });
    telegram.inject({ method: 'sendMessage', status: 502, html: true });
    telegram.inject({ method: 'sendMessage', drop: 'before' });
    telegram.inject({ method: 'sendMessage', drop: 'after' });

    expect(await send()).toMatchObject({ status: 429, parameters: { retry_after: 7 } });
    expect(await send()).toEqual({ status: 502 });
    await expect(send()).rejects.toThrow();
    expect(ana.chat.messages).toHaveLength(0);
    await expect(send()).rejects.toThrow();
    expect(ana.chat.messages).toHaveLength(1);
    expect((await send()).ok).toBe(true);
  });

  it('holds a call until it is let go', async () => {
    let letGo = () => {};
    fake.telegram.inject({ hold: new Promise<void>((resolve) => (letGo = resolve)) });
    const sending = send();
    await fake.telegram.until(() => fake.telegram.calls[0]);
    expect(fake.ana.chat.messages).toEqual([]);
    letGo();
    expect((await sending).ok).toBe(true);
  });

  it('records nothing of a slow upload that is cut off, and comes back up', async () => {
    const { telegram } = fake;
    telegram.bytesPerSecond = 200_000;
    const cutOff = expect(
      fake.upload('sendDocument', { document: new File([Buffer.alloc(20_000_000)], 'a.pdf') }),
    ).rejects.toThrow();
    await telegram.until(() => telegram.uploading === 1);
    await telegram.goDown();
    await cutOff;
    await telegram.until(() => telegram.uploading === 0);
    await telegram.comeUp();
    expect((await send()).ok).toBe(true);
    expect(telegram.documents).toEqual([]);
  });

  it('lets a short burst pass and refuses a flood', async () => {
    const statuses = (await Promise.all(Array.from({ length: 40 }, send))).map(({ status }) => status);
    expect(statuses.filter((status) => status === 200).length).toBeGreaterThanOrEqual(5);
    expect(statuses).toContain(429);
  });
});
