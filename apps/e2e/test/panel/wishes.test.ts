import { describe, expect, it } from 'vitest';
import { MARKUP, press, row, sheet, textOf, useOffice } from './office';
import { noChromium } from './visitors';

describe.skipIf(noChromium)('wishes in the Mini App and the panel', () => {
  const office = useOffice();

  it('asks with one tap, and is met with a book of the library', async () => {
    const ana = await office.reader('Ana');
    const search = await office.open('/search?q=Alpenmädchen', ana);
    await search.getByText('The admins will see who asked').waitFor();
    await press(search, 'Ask for this book');
    await search.getByRole('button', { name: 'You asked for it' }).waitFor();

    const page = await office.open('/admin');
    await page.locator('.notice', { hasText: 'Readers have asked' }).getByRole('link').click();
    await textOf(row(page, 'Alpenmädchen')).toMatch(/Asked for by Ana.*1 vote/);
    await press(page, 'Choose the book');
    await sheet(page).getByText('Nothing found').waitFor();
    expect(await office.product.get('/api/admin/missed-searches')).toMatchObject({ items: [{ times: 1 }] });
    await sheet(page).getByRole('searchbox').fill('heidi');
    await press(sheet(page).getByRole('listitem').filter({ hasText: 'Heidi' }), 'This one');
    expect((await ana.chat.waitFor('1 new book for you')).text).toContain('Heidi');
    await page.getByText('No wishes').waitFor();
    await page.getByRole('radio', { name: 'Added' }).click();
    await page.getByRole('link', { name: 'Heidi' }).waitFor();
  });

  it('declines with a reason, and keeps text as text', async () => {
    const ben = await office.reader('Ben');
    await office.product.call('POST', '/api/wishes', { as: ben, body: { text: `Lost ${MARKUP}` } });
    const page = await office.open('/admin/wishes');
    await press(row(page, `Lost ${MARKUP}`), 'Decline');
    await sheet(page).getByLabel('Reason').fill('Out of print');
    await press(sheet(page), 'Decline');
    expect((await ben.chat.waitFor('Reason: Out of print')).text).toContain(MARKUP);
  });
});
