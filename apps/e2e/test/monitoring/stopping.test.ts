import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { useHousehold } from '../devices/household';

const home = useHousehold([{ title: 'Emma', authors: ['Jane Austen'] }], {
  SHUTDOWN_SECONDS: '1',
  FOLLOW_QUIET_SECONDS: '0',
});

/** Stops the product while its message to this chat waits out a flood limit, and starts it again. */
async function restartDuring(chatId: number, cause: () => Promise<unknown>) {
  const { telegram, product } = home;
  const before = telegram.calls.length;
  const mend = telegram.inject({ method: 'sendMessage', chatId, retryAfter: 60, times: Infinity });
  await cause();
  await expect.poll(() => telegram.calls.slice(before).some(({ status }) => status === 429)).toBe(true);
  expect(await product.stop()).toBe(0);
  expect(telegram.calls.slice(before).filter(({ status }) => status === 429)).toHaveLength(1);
  mend();
  await product.start();
}

describe('a stop while Telegram keeps a message waiting', () => {
  it('leaves the news of a follow for the next start', async () => {
    const ana = await home.reader();
    await home.product.call('POST', '/api/follows', {
      as: ana,
      body: { kind: 'author', target: 'Jane Austen' },
    });
    await restartDuring(ana.id, () => {
      home.library.add({ title: 'Persuasion', authors: ['Jane Austen'] });
      return home.product.scan();
    });
    await ana.chat.waitFor('1 new book for you');
  });

  it('leaves an alert for the next start', async () => {
    await restartDuring(home.owner.id, () => {
      renameSync(home.library.root, `${home.library.root}-away`);
      return home.product.scan();
    });
    await home.owner.chat.waitFor('is offline');
  });
});
