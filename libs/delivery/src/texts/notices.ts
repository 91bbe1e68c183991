import { Catalog } from '@anaquel/catalog';
import { type BookFile, chooseFile } from '@anaquel/files';
import { formatSize, type Locale, translator } from '@anaquel/i18n';
import { Settings } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { type Notice, Sender } from '../chat/sender';
import { DownloadLinks } from '../downloads/download-links';
import type { DeliveryRow } from '../ledger/delivery.entity';

type Failed = Pick<DeliveryRow, 'readerId' | 'bookId' | 'title' | 'format' | 'size' | 'reason'>;

/** Tells a reader why a book did not come and what they can do, or that it was mailed. */
@Injectable()
export class Notices {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly policy: AccessPolicy,
    private readonly links: DownloadLinks,
    private readonly sender: Sender,
  ) {}

  async reason(failed: Failed, locale: Locale): Promise<string> {
    const t = await translator(locale, 'delivery');
    const { reason, title, size } = failed;
    if (reason === 'mail-too-large') return t('refused.mail-too-large');
    const text = t(`failed.${reason ?? 'gave-up'}`, { title, size: formatSize(size, locale) });
    const original = this.originalOf(failed);
    return original ? `${text}\n${t('original', { format: original.format.toUpperCase() })}` : text;
  }

  async of(row: DeliveryRow): Promise<Notice> {
    const { locale, bookId, format } = row;
    const t = await translator(locale, 'delivery');
    if (row.status === 'sent') return { text: t('mail.mailed', { title: row.title }) };
    const text = await this.reason(row, locale);
    const labelOf = (file: BookFile): string =>
      `${file.format.toUpperCase()} (${formatSize(file.size, locale)})`;
    const buttons = (files: BookFile[]): Notice['files'] =>
      files.map((file) => ({ label: labelOf(file), bookId, format: file.format }));
    const original = this.originalOf(row);
    if (original) return { text, files: buttons([original]) };

    const caller = row.reason === 'too-large' && (await this.policy.recipient(row.readerId, row.chatId));
    if (!caller) return { text };
    if (this.settings.PUBLIC_URL) {
      const url = this.settings.PUBLIC_URL + this.links.sign(bookId, format, caller);
      const label = t('link.button', { size: formatSize(row.size, locale) });
      return { text: `${text}\n${t('link.offer')}`, link: { label, url } };
    }
    const limit = Math.min(this.sender.uploadLimit, row.size - 1);
    const files = this.catalog.book(caller.scope, bookId)?.files ?? [];
    const smaller = files.filter((file) => file.format !== format && file.size <= limit);
    if (smaller.length === 0) return { text };
    const formats = smaller.map(labelOf).join(', ');
    return { text: `${text}\n${t('smallerFormats', { formats })}`, files: buttons(smaller) };
  }

  /** The file that could not be converted, which can still be had as it is. */
  private originalOf({ readerId, bookId, format, reason }: Failed): BookFile | undefined {
    const caller = reason?.startsWith('conversion-') ? this.policy.callerFor(readerId) : null;
    const book = caller && this.catalog.book(caller.scope, bookId);
    return book ? chooseFile(book, { format })?.source : undefined;
  }
}
