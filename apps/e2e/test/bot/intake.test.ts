import { PATIENCE_MS } from '@anaquel/fixtures';
import { describe, expect, test } from 'vitest';
import { openBook, useBot } from './library';

function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

describe.each(['polling', 'webhook'] as const)('by %s', (updates) => {
  const bot = useBot({ updates, env: { TELEGRAM_MESSAGES_PER_SECOND: '100000' } });

  test('a chat that hangs holds up no other, and keeps its order', async () => {
    const [ana, bea] = [bot.telegram.user(), bot.telegram.user()];
    await openBook(ana, 'soledad');
    const { open, opened } = latch();
    bot.telegram.inject({ method: 'sendMessage', chatId: ana.id, hold: opened });
    for (const word of ['dune', 'almanac', 'frankenstein']) ana.say(word);
    await ana.tap(/EPUB/);
    await ana.chat.waitForDocument();
    expect((await bea.ask('dune')).text).toContain('1. Dune');

    open();
    await ana.chat.waitFor('Mary Shelley');
    const answers = ana.chat.messages.slice(-3).map(({ text }) => text.split('\n')[0]);
    expect(answers).toEqual(['Results for “dune”', 'Results for “almanac”', 'Frankenstein']);
  });

  test('an answer survives a dropped connection, a 502 and a 429', async () => {
    const ana = bot.telegram.user();
    for (const fault of [{ drop: 'before' as const }, { status: 502 }, { retryAfter: 1 }]) {
      bot.telegram.inject({ method: 'sendMessage', chatId: ana.id, ...fault });
    }
    expect((await ana.ask('dune')).text).toContain('1. Dune');
  });

  test('a failed update gets an apology', async () => {
    const ana = bot.telegram.user({ language_code: 'es' });
    bot.telegram.inject({
      method: 'sendMessage',
      chatId: ana.id,
      status: 400,
      description: 'Bad Request: unheard of',
    });
    expect((await ana.ask('dune')).text).toMatch(/^Perdona/);
    await bot.product.waitForLog(/unheard of/);
    expect((await ana.ask('dune')).text).toContain('1. Dune');
  });

  test('what does not fit in the pool stays with Telegram, and is answered later', async () => {
    const crowd = Array.from({ length: 600 }, () => bot.telegram.user());
    const { open, opened } = latch();
    const undo = bot.telegram.inject({ method: 'sendMessage', hold: opened, times: Infinity });
    const callsBefore = bot.telegram.callsTo('sendMessage').length;
    for (const reader of crowd) reader.say('dune');
    await expect
      .poll(() => bot.telegram.callsTo('sendMessage').length - callsBefore)
      .toBeGreaterThanOrEqual(256);
    expect(bot.telegram.pendingUpdates).toBeGreaterThanOrEqual(600 - 512);

    undo();
    open();
    await expect.poll(() => crowd.filter(({ chat }) => chat.messages.length === 1).length).toBe(600);
  });

  test('a fast typist is always answered, and a flood is told to slow down', async () => {
    const ana = bot.telegram.user();
    const typed = 'cien años de soledad gabriel garcía márquez';
    const answers = await Promise.all([...typed].map((_, end) => ana.inline(typed.slice(0, end + 1))));
    expect(answers.at(-1)!.results).toHaveLength(1);

    for (let count = 0; count < 300; count++) ana.press('unknown');
    await expect
      .poll(() =>
        bot.telegram
          .callsTo('answerCallbackQuery')
          .map(({ params }) => params.text)
          .join(),
      )
      .toContain('faster than I can answer');
    await expect.poll(() => bot.telegram.pendingUpdates).toBe(0);
  });

  test('a stop answers what was acknowledged, and the next start repeats none of it', async () => {
    const ana = bot.telegram.user();
    bot.telegram.inject({ method: 'sendMessage', chatId: ana.id, delayMs: 300, times: 3 });
    for (let number = 101; number <= 103; number++) ana.say(`almanac ${number}`);
    await expect.poll(() => bot.telegram.pendingUpdates).toBe(0);
    expect(await bot.product.stop()).toBe(0);
    expect(ana.chat.messages).toHaveLength(3);
    await bot.product.start();
    await ana.ask('/help');
    expect(ana.chat.messages).toHaveLength(4);
  });

  test('kill -9 loses no request, whether or not it was acknowledged', async () => {
    const [ana, bea] = [bot.telegram.user(), bot.telegram.user()];
    const club = bot.telegram.group({ members: [bea] });
    await openBook(ana, 'frankenstein');
    await openBook(bea.in(club), 'ashes');

    // Ana's request is in the ledger and cannot be sent. Bea's is stuck before the ledger.
    const never = new Promise<void>(() => undefined);
    const undo = [
      bot.telegram.inject({ method: 'sendDocument', status: 502, times: Infinity }),
      bot.telegram.inject({ method: 'sendChatAction', chatId: bea.id, hold: never }),
    ];
    await ana.tap(/EPUB/);
    await expect.poll(() => bot.telegram.pendingUpdates).toBe(0);
    // Its answer has to wait for the restart.
    bot.telegram.callbackQueries.lifetimeMs = PATIENCE_MS;
    const tapped = bea.in(club).tap(/EPUB/);
    expect((await bot.telegram.user().ask('dune')).text).toContain('1. Dune');
    expect((await bot.telegram.user().ask('dune')).text).toContain('1. Dune');
    expect(bot.telegram.pendingUpdates).toBeGreaterThan(0);

    await bot.product.kill();
    for (const each of undo) each();
    await bot.product.start();
    await tapped;
    expect((await ana.chat.waitForDocument()).name).toContain('Frankenstein');
    expect((await bea.chat.waitForDocument()).name).toContain('Ashes');
  });
});
