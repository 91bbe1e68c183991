import type { BookParts } from '@anaquel/contracts';
import { t } from 'i18next';
import { ApiError } from '../../../api/client';
import type { BookView, ViewEvents } from './book-view';
import { comicPages, fixedEpubPages, type FixedPages } from './fixed-pages';
import { PageView } from './page-view';
import { PartSource } from './part-source';
import { TextView } from './text-view';

async function openPdf(source: PartSource, events: ViewEvents): Promise<FixedPages> {
  const { pdfPages } = await import('./pdf-pages').catch(() => {
    throw new ApiError(0, 'unreachable');
  });
  return pdfPages(source, (error) => events.failed(error)).catch(({ name }: Error) => {
    throw name === 'PasswordException'
      ? new ApiError(422, 'book-protected', t('reader:problems.protected'))
      : new ApiError(422, 'book-damaged', t('reader:problems.damaged'));
  });
}

export async function openView(stage: HTMLElement, book: BookParts, events: ViewEvents): Promise<BookView> {
  const source = new PartSource(book);
  if (book.layout === 'flowing') return new TextView(stage, source, events);
  if (book.layout === 'pdf') return new PageView(stage, source, await openPdf(source, events), events);
  return new PageView(stage, source, (book.layout === 'fixed' ? fixedEpubPages : comicPages)(source), events);
}
