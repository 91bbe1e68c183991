import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ANY_BOOK_WORDS, BARRED_WORDS, openStage, PEOPLE, type Person, type Stage } from './cast';
import { type UpdateRow, UPDATES } from './updates';

const REFUSAL = /private library|don't have access|Only the library's admins|^\["no results"/;

let stage: Stage;
beforeAll(async () => void (stage = await openStage()));
afterAll(() => stage.close());

function isLetIn({ level }: UpdateRow, person: Person) {
  return (
    level === 'open' ||
    person === 'admin' ||
    (level === 'reader' && ['reader', 'restricted'].includes(person))
  );
}

describe('the access table', () => {
  it('has a row for every kind of update that the bot asks for, and every command in its menus', async () => {
    const { telegram } = stage;
    const commands = () => [...telegram.commands.values()].flat().map(({ command }) => `/${command}`);
    await expect.poll(commands).toEqual(expect.arrayContaining(['/invite', '/search']));
    const kinds = telegram.callsTo('getUpdates').flatMap(({ params }) => params.allowed_updates ?? []);
    expect(kinds).toContain('chat_member');
    const covered = UPDATES.map(([, row]) => row.covers);
    expect([...new Set([...kinds, ...commands()])].filter((name) => !covered.includes(name))).toEqual([]);
  });

  it.concurrent.for(UPDATES)('%s', async ([, row], { expect }) => {
    for (const person of PEOPLE) {
      // Someone new each time, so that no row meets the rate limit or another's leftovers.
      const user = await stage.cast(person);
      const answer = await row.act(user, stage);
      const shown = () => JSON.stringify([answer, user.chat.messages]);

      if (row.level === 'quiet') expect(user.chat.messages, person).toEqual([]);
      else if (isLetIn(row, person)) expect(shown(), person).not.toMatch(REFUSAL);
      else expect(shown(), person).toMatch(REFUSAL);

      if (person === 'stranger' || person === 'blocked') expect(shown(), person).not.toMatch(ANY_BOOK_WORDS);
      else if (person === 'restricted') expect(shown()).not.toMatch(BARRED_WORDS);
      else if (row.reveals) await expect.poll(shown, { message: person }).toMatch(BARRED_WORDS);
    }
  });

  it('has sent the barred book to nobody else', async () => {
    const chats = new Set(stage.telegram.documents.map(({ chatId }) => chatId));
    expect(chats.size).toBeGreaterThan(0);
    for (const chatId of chats) {
      expect(await stage.product.get(`/api/admin/readers/${chatId}`)).toMatchObject({
        hasAccess: true,
        scope: null,
      });
    }
  });
});
