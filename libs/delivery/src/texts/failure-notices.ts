import { Catalog } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { formatSize, type Locale, translator } from '@anaquel/i18n';
import { Settings } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { DownloadLinks } from '../downloads/download-links';
import type { DeliveryRow } from '../ledger/delivery-row';
import { type Notice, Sender } from '../sender';

/** Tells a reader why a book did not come and what they can do, or that it was mailed. */
@Injectable()
export class FailureNotices {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly links: DownloadLinks,
    private readonly policy: AccessPolicy,
    private readonly sender: Sender,
  ) {}

  async reason({ reason, title, size }: DeliveryRow, locale: Locale): Promise<string> {
    const t = await translator(locale, 'delivery');
    return t(`failed.${reason ?? 'gave-up'}`, { title, size: formatSize(size, locale) });
  }

  async of(row: DeliveryRow): Promise<Notice> {
    const { locale, bookId, format, readerId } = row;
    const t = await translator(locale, 'delivery');
    if (row.status === 'sent') return { text: t('mail.mailed', { title: row.title }) };
    const size = formatSize(row.size, locale);
    const text = await this.reason(row, locale);
    if (row.reason !== 'too-large') return { text };

    const caller = this.policy.callerFor(readerId);
    if (this.settings.PUBLIC_URL && caller) {
      const url = this.settings.PUBLIC_URL + this.links.sign(bookId, format, caller);
      return { text: `${text}\n${t('link.offer')}`, link: { label: t('link.button', { size }), url } };
    }
    const limit = Math.min(this.sender.uploadLimit, row.size - 1);
    const formats = (this.catalog.book(WHOLE_CATALOG, bookId)?.files ?? [])
      .filter((file) => file.format !== format && file.size <= limit)
      .map((file) => `${file.format.toUpperCase()} (${formatSize(file.size, locale)})`)
      .join(', ');
    return { text: formats ? `${text}\n${t('smallerFormats', { formats })}` : text };
  }
}
