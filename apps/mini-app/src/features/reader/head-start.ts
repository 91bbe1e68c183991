import { giveHeadStart } from '../../api/client';

/** Fetches the book's first page into the browser's cache, while the reader's code is still on its way. */
export async function giveBookHeadStart(id: string): Promise<void> {
  const [book, { place }] = await Promise.all([
    giveHeadStart('GET /books/:id/parts', { id, format: new URLSearchParams(location.search).get('format') }),
    giveHeadStart('GET /books/:id/reading', { id }),
  ]);
  const section = book.sections[place?.section ?? 0];
  if (!section || book.layout === 'pdf') return;
  const src = book.base + section.path;
  if (book.layout === 'pictures') return void Object.assign(new Image(), { src });
  // A frame, because browsers keep what frames fetch apart from what scripts fetch.
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, src });
  frame.setAttribute('sandbox', 'allow-same-origin');
  frame.onload = () => frame.remove();
  document.body.append(frame);
}
