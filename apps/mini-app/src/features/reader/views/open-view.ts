import type { BookParts } from '@anaquel/contracts';
import { t } from 'i18next';
import { ApiError } from '../../../api/client';
import type { BookView, ViewEvents } from './book-view';
import { comicPages, fixedEpubPages, type FixedPages } from './fixed-pages';
import { PageView } from './page-view';
import { PartSource } from './part-source';
import { PdfFile } from './pdf-file';
import { TextView } from './text-view';

function unreachable(): never {
  throw new ApiError(0, 'unreachable');
}

function unreadable({ name }: Error): never {
  throw name === 'PasswordException'
    ? new ApiError(422, 'book-protected', t('reader:problems.protected'))
    : new ApiError(422, 'book-damaged', t('reader:problems.damaged'));
}

/** pdf.js, its worker and the file's two ends all travel at once. */
async function openPdf(source: PartSource, events: ViewEvents): Promise<FixedPages> {
  const worker = new Worker(new URL('./pdf-worker.ts', import.meta.url), { type: 'module' });
  const file = new PdfFile(source, (error) => events.failed(error));
  function close(): void {
    file.close();
    worker.terminate();
  }
  try {
    return await Promise.race([
      import('./pdf-pages').then(
        ({ pdfPages }) => pdfPages(file, worker, close).catch(unreadable),
        unreachable,
      ),
      // pdf.js would wait for ever for a worker that did not load.
      new Promise((resolve) => (worker.onerror = resolve)).then(unreachable),
    ]);
  } catch (error) {
    close();
    throw error;
  }
}

export async function openView(stage: HTMLElement, book: BookParts, events: ViewEvents): Promise<BookView> {
  const source = new PartSource(book);
  if (book.layout === 'flowing') return new TextView(stage, source, events);
  if (book.layout === 'pdf') return new PageView(stage, source, await openPdf(source, events), events);
  return new PageView(stage, source, (book.layout === 'fixed' ? fixedEpubPages : comicPages)(source), events);
}
