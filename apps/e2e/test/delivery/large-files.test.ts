import { truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bookOf, bytesOf, sha256, Stage } from './stage';

const SIZE = 50_000_001;
const atlas = () => bookOf('Atlas', 0, { formats: { pdf: bytesOf('Atlas', SIZE), epub: bytesOf('Atlas') } });

describe("a file over Telegram's limit", () => {
  const stage = new Stage([atlas(), bookOf('Grown'), bookOf('Proxied')]);

  it('is not uploaded: the reader gets the reason and the smaller formats', async () => {
    const ana = stage.telegram.user();
    await stage.ask(ana, 'Atlas', 'PDF');
    expect((await ana.chat.waitFor(/too large/)).text).toBe(
      '“Atlas” is 50 MB, which is too large to send through Telegram.\nThese formats are small enough: EPUB (2 kB).',
    );
    expect(stage.sends(ana)).toEqual([]);
  });

  it('is noticed when only the disk, or only a proxy, knows', async () => {
    const [ana, bea] = [stage.telegram.user(), stage.telegram.user()];
    truncateSync(stage.library.fileOf(stage.number('Grown'), 'epub'), 60_000_000);
    stage.telegram.inject({ method: 'sendDocument', chatId: bea.id, status: 413, html: true });
    await Promise.all([stage.ask(ana, 'Grown'), stage.ask(bea, 'Proxied')]);
    await Promise.all([ana.chat.waitFor(/is 60 MB, which is too large/), bea.chat.waitFor(/too large/)]);
    expect([stage.sends(ana).length, stage.sends(bea).length]).toEqual([0, 1]);
  });

  it('comes as a link that can be resumed, where there is a public address', async () => {
    await stage.product.restart({ PUBLIC_URL: 'https://books.example.org', TELEGRAM_UPDATES: 'polling' });
    const ana = stage.telegram.user();
    await stage.ask(ana, 'Atlas', 'pdf');
    const [button] = (await ana.chat.waitFor(/download it instead/)).buttons.flat();
    expect(button).toMatchObject({
      text: 'Download (50 MB)',
      url: expect.stringMatching(/^https:\/\/books\./),
    });
    const part = async (range: string) => {
      const response = await stage.product.fetch(button!.url!, { as: null, headers: { range } });
      return Buffer.from(await response.arrayBuffer());
    };
    const whole = Buffer.concat([await part('bytes=0-999'), await part('bytes=1000-')]);
    expect(sha256(whole)).toBe(sha256(bytesOf('Atlas', SIZE)));
  });

  it('comes as a link in the text, where Telegram refuses the address in a button', async () => {
    await stage.product.restart({ PUBLIC_URL: 'http://localhost:3000', TELEGRAM_UPDATES: 'polling' });
    const ana = stage.telegram.user();
    await stage.ask(ana, 'Atlas', 'pdf');
    const { text, buttons } = await ana.chat.waitFor(/download it instead/);
    expect(text).toMatch(/\nhttp:\/\/localhost:3000\/api\/books\/\S+\/files\/pdf\?sig=\S+$/);
    expect(buttons).toEqual([]);
  });
});

describe('an own Bot API server', () => {
  const stage = new Stage([atlas()], { telegram: { local: true } });

  it('takes the large file', async () => {
    const ana = stage.telegram.user();
    await stage.settled(await stage.ask(ana, 'Atlas', 'pdf'));
    expect(stage.received(ana)).toMatchObject([{ size: SIZE, sha256: sha256(bytesOf('Atlas', SIZE)) }]);
  });
});
