import type { LedgerEntry, Page } from '@anaquel/contracts';
import { describe, expect, it } from 'vitest';
import type { FakeGroup } from '../../src';
import { bookOf, Stage } from './stage';

describe('requests made in a chat', () => {
  const stage = new Stage(['Emma', 'Dune', 'Kim'].map((title) => bookOf(title)));
  const ledgerOf = async ({ id }: { id: number }) =>
    (await stage.product.get<Page<LedgerEntry>>(`/api/admin/deliveries?readerId=${id}`)).items;

  /** Opens a book's card and returns the data of its format's button. */
  async function formatButton(
    presence: ReturnType<ReturnType<typeof stage.telegram.user>['in']>,
    title: string,
  ) {
    const results = await presence.ask(`/search ${title}`);
    if (!results.labels.some((label) => /EPUB/.test(label))) await presence.tap('1', results);
    const card = await presence.chat.waitFor(
      ({ text, labels }) => text.includes(title) && /EPUB/.test(`${labels}`),
    );
    return card.buttons.flat().find(({ text }) => /EPUB/.test(text))!.callback_data!;
  }

  async function askIn(group: FakeGroup, title: string, topic?: number) {
    const body = { allowed: true, filesAllowed: true };
    expect((await stage.product.call('PUT', `/api/admin/groups/${group.id}`, { body })).status).toBe(200);
    const member = stage.telegram.user().in(group, topic);
    await member.tapData(await formatButton(member, title));
  }

  it('arrive in their topic, or in the group once the topic is gone', async () => {
    const club = stage.telegram.group({ forum: true });
    const topic = club.addTopic();
    await askIn(club, 'Emma', topic);
    await stage.idle();
    await stage.pause(true);
    await askIn(club, 'Dune', topic);
    club.deleteTopic(topic);
    await stage.pause(false);
    await stage.idle();
    expect(stage.received(club).map(({ threadId }) => threadId)).toEqual([topic, undefined]);
  });

  it('follow a group that becomes a supergroup', async () => {
    const club = stage.telegram.group({ type: 'group' });
    await stage.pause(true);
    await askIn(club, 'Emma');
    const upgraded = club.migrate();
    await stage.pause(false);
    await stage.idle();
    expect(stage.received(upgraded)).toHaveLength(1);
  });

  it('are not repeated when Telegram repeats the tap after a crash', async () => {
    const ana = stage.telegram.user();
    const data = await formatButton(ana, 'Kim');
    const message = ana.chat.describe(ana.chat.last!);
    const tap = { callback_query: { id: '77000077', from: ana.profile, chat_instance: '1', data, message } };
    const answers = () =>
      stage.telegram
        .callsTo('answerCallbackQuery')
        .filter(({ params }) => params.callback_query_id === '77000077');
    stage.telegram.push(tap);
    await expect.poll(() => ledgerOf(ana)).toMatchObject([{ status: 'sent' }]);
    await stage.product.kill();
    const before = answers().length;
    await stage.product.start();
    stage.telegram.push(tap);
    await expect.poll(() => answers().length).toBeGreaterThan(before);
    expect(await ledgerOf(ana)).toHaveLength(1);
  });

  it("are erased with their reader, who keeps only the day's count", async () => {
    const ana = stage.telegram.user();
    await stage.product.call('PUT', `/api/admin/readers/${ana.id}`, { body: { dailyQuota: 2 } });
    await stage.settled(await stage.ask(ana, 'Emma'));
    const { totals } = await stage.queue();
    await stage.pause(true);
    await stage.ask(ana, 'Dune');
    await ana.ask('/forget');
    await ana.tap(/Erase/);
    expect(await ledgerOf(ana)).toEqual([]);
    expect((await stage.pause(false)).body).toMatchObject({ waiting: 0, totals });
    expect((await stage.request(ana, 'Kim')).body.code).toBe('quota-reached');
  });
});
