import { describe, expect, it } from 'vitest';
import { useFake } from './bot-client';

describe('the fake Bot API: polls', () => {
  const fake = useFake();
  const send = (params = {}) =>
    fake.call('sendPoll', { question: 'Which?', options: ['A', { text: 'B' }], ...params });

  it.for([
    [{ question: ' ' }, 'text must be non-empty'],
    [{ question: 'x'.repeat(301) }, 'poll question length must not exceed 300'],
    [{ options: [] }, 'poll must have at least one answer option'],
    [{ options: [...'abcdefghijklm'] }, "poll can't have more than 12 options"],
    [{ options: ['😀'.repeat(101)] }, 'poll options length must not exceed 100'],
  ] as const)('refuses what Telegram does (%#)', async ([params, error]) => {
    expect((await send(params)).description).toBe(`Bad Request: ${error}`);
  });

  it('counts each voter once, and closes once', async () => {
    const { message_id } = (await send()).result;
    for (const option of ['A', 'B']) fake.ana.vote(fake.ana.chat.last!, option);
    expect((await fake.call('stopPoll', { message_id })).result).toMatchObject({
      is_closed: true,
      options: [{ voter_count: 0 }, { voter_count: 1 }],
    });
    expect((await fake.call('stopPoll', { message_id })).description).toContain('already been closed');
    expect((await fake.call('stopPoll', { message_id: 99 })).description).toContain('not found');
  });
});
