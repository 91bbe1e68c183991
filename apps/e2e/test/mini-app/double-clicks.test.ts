import type { Locator } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { press, row, useOffice } from '../panel/office';
import { noChromium } from './library';

/** Presses twice on one spot, the second time as soon as the page has moved under it. */
async function pressTwice(button: Locator, by: 'mouse' | 'finger', moved: () => Promise<unknown>) {
  const page = button.page();
  // Not a trial click: the app would count that as the first of two.
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await button.boundingBox())!;
  const spot = { x: x + width / 2, y: y + height / 2 };
  const devTools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    // The events say that they are 150 ms apart, however long a busy machine takes.
    const timestamp = start + 0.15 * clickCount;
    if (by === 'mouse') {
      for (const type of ['mousePressed', 'mouseReleased'] as const) {
        await devTools.send('Input.dispatchMouseEvent', {
          type,
          ...spot,
          button: 'left',
          clickCount,
          timestamp,
        });
      }
    } else {
      await devTools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [spot], timestamp });
      await devTools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    }
    if (clickCount === 1) await moved();
  }
  await page.reload();
}

describe.skipIf(noChromium)('a double click', () => {
  const office = useOffice();
  const count = async (path: string, as?: any) => (await office.product.get<any>(path, as)).items.length;

  it('admits one stranger, not the next in the list too', async () => {
    await office.applicant('Ana');
    await office.applicant('Bea');
    const page = await office.open('/admin/people?list=requests');
    const approve = page.getByRole('button', { name: 'Approve' });
    await pressTwice(approve.first(), 'mouse', () => expect.poll(() => approve.count()).toBe(1));
    await approve.waitFor();
    expect(await count('/api/admin/requests')).toBe(1);
  });

  it('makes one invite', async () => {
    const page = await office.open('/admin/people?list=invites');
    await press(page, 'New invite');
    await page.getByRole('button', { name: 'Make an invite link' }).dblclick();
    await row(page, 'Invite for').first().waitFor();
    expect(await count('/api/admin/invites')).toBe(1);
  });

  it('by a finger removes one follow', async () => {
    const reader = await office.reader('Cora');
    for (const target of ['Bram Stoker', 'Jane Austen']) {
      await office.product.call('POST', '/api/follows', { as: reader, body: { kind: 'author', target } });
    }
    const page = await office.open('/shelf/following', reader);
    const stop = page.getByRole('button', { name: /^Stop following/ });
    await pressTwice(stop.first(), 'finger', () => expect.poll(() => stop.count()).toBe(1));
    await stop.waitFor();
    expect(await count('/api/follows', reader)).toBe(1);
  });
});
