import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { IntakeInfo } from '../src/handling/bot-context';
import { Intake } from '../src/intake/intake';
import { POOL_CAPACITY, UpdatePool } from '../src/intake/update-pool';

let lastId = 0;
const origin = (id: number) => ({ from: { id }, chat: { id, type: 'private' } });
const message = (chatId: number, text = 'dune'): any => ({
  update_id: ++lastId,
  message: { ...origin(chatId), text },
});
const tap = (chatId: number, data: string): any => ({
  update_id: ++lastId,
  callback_query: { from: { id: chatId }, message: origin(chatId), data },
});

/** A real intake and pool, with handlers that end when the test says so. */
function intakeWith(handler: (update: any, ticket: IntakeInfo) => Promise<unknown>) {
  const dispatcher: any = {
    handle: async (update: any, ticket: IntakeInfo) => void (await handler(update, ticket)),
  };
  return new Intake(new UpdatePool(), dispatcher, { count: 0 } as any);
}

function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('each update is handled once, in order within its chat, however the handlers interleave', async () => {
  const arrivals = fc.array(
    fc.record({ chat: fc.integer({ min: 1, max: 4 }), turns: fc.nat(3), isRepeated: fc.boolean() }),
    {
      maxLength: 30,
    },
  );
  await fc.assert(
    fc.asyncProperty(arrivals, async (plan) => {
      const log: string[] = [];
      const intake = intakeWith(async ({ update_id: id, message: { chat, text } }) => {
        log.push(`${chat.id} starts ${id}`);
        for (let turn = 0; turn < Number(text); turn++) await nextTurn();
        log.push(`${chat.id} ends ${id}`);
      });
      const updates = plan.map(({ chat, turns }) => message(chat, String(turns)));
      for (const update of [...updates, ...updates.filter((_, index) => plan[index]!.isRepeated)])
        await intake.accept(update);
      await intake.drain();

      for (const chat of [1, 2, 3, 4]) {
        const ids = updates
          .filter((update) => update.message.chat.id === chat)
          .map((update) => update.update_id);
        expect(log.filter((line) => line.startsWith(`${chat} `))).toEqual(
          ids.flatMap((id) => [`${chat} starts ${id}`, `${chat} ends ${id}`]),
        );
      }
    }),
    { seed: 6, numRuns: 50 },
  );
});

test('a full pool defers updates, and takes them when they come again', async () => {
  const { open, opened } = latch();
  const intake = intakeWith(() => opened);
  for (let chat = 1; chat <= POOL_CAPACITY; chat++) expect(intake.accept(message(chat))).not.toBeNull();
  const late = message(9999);
  expect(intake.accept(late)).toBeNull();
  const { running, queued, deferred, inFlight } = intake.status();
  expect([running + queued, deferred, inFlight.length]).toEqual([POOL_CAPACITY, 1, running]);
  expect(queued).toBeGreaterThan(0);

  open();
  await expect.poll(() => intake.status().handled).toBe(POOL_CAPACITY);
  await intake.accept(late);
  await intake.drain();
  expect(intake.status().handled).toBe(POOL_CAPACITY + 1);
  expect(intake.accept(message(1))).toBeNull();
});

test.each([
  ['tap', () => tap(1, '!g:book:epub')],
  ['start link', () => message(1, '/start get_epub-book')],
])(
  'a %s that asks for a book is acknowledged only once answered, and waits for nothing in its chat',
  async (_, request) => {
    const tickets: IntakeInfo[] = [];
    const intake = intakeWith((_update, ticket) => new Promise(() => tickets.push(ticket)));
    await intake.accept(message(1));
    const update = request();
    let acknowledged = 0;
    for (const delivery of [update, update]) void intake.accept(delivery)!.then(() => acknowledged++);

    await expect.poll(() => tickets.length).toBe(2);
    await nextTurn();
    expect(acknowledged).toBe(0);
    tickets[1]!.onAnswered!();
    await expect.poll(() => acknowledged).toBe(2);
  },
);

test('a costly update is followed by a rest for its sender alone, though the next waits in its lane', async () => {
  vi.useFakeTimers({ toFake: ['performance', 'setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const handled: string[] = [];
  const intake = intakeWith(async ({ message: { text } }) => {
    handled.push(text);
    if (text === 'costly') vi.advanceTimersByTime(40);
    await nextTurn();
  });
  for (const text of ['costly', 'next']) await intake.accept(message(1, text));
  for (let round = 0; round < 5; round++) await nextTurn();
  await intake.accept(message(2, 'other'));
  vi.advanceTimersByTime(20);
  await intake.drain();
  expect(handled).toEqual(['costly', 'other', 'next']);
});

test('a flooding chat is warned once and cannot fill the pool', async () => {
  const { open, opened } = latch();
  const warnings: IntakeInfo[] = [];
  const intake = intakeWith(async (_, ticket) => (ticket.tooFast ? warnings.push(ticket) : opened));
  for (let count = 0; count < 2 * POOL_CAPACITY; count++) expect(intake.accept(message(1))).not.toBeNull();
  expect(intake.status().queued).toBeLessThanOrEqual(40);
  open();
  await intake.drain();
  expect(warnings).toHaveLength(1);
});
