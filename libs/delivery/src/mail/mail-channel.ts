import { type Book, Libraries } from '@anaquel/catalog';
import { MAIL_FORMATS } from '@anaquel/contracts';
import {
  chooseOffer,
  FileOpener,
  type FileRef,
  fileRefOf,
  FileUnavailable,
  type Offer,
  offersOf,
} from '@anaquel/files';
import { Jobs, JobType } from '@anaquel/jobs';
import { type Caller, Settings } from '@anaquel/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Channel, failure, type Failure, type Outcome, type Plan } from '../channel';
import { DailyQuota } from '../ledger/daily-quota';
import type { DeliveryOrder, DeliveryRow } from '../ledger/delivery.entity';
import type { Refused } from '../texts/refusals';
import { largestMailedFile, MailAddresses } from './mail-addresses';
import { mailFile } from './mail-file';
import { type MailNames, mailNames } from './mail-names';

/** Each reader has one at most, so that a hung one holds up nobody else. */
const MAILINGS_AT_ONCE = 4;

interface Mailing {
  to: string;
  format: string;
  names: MailNames;
  /** The first that can be had, and is small enough, is mailed. */
  files: FileRef[];
}

export const MAIL_BOOK = new JobType<Mailing, Outcome>('mail-book');

/** Books mailed to a reader's e-reader. */
@Injectable()
export class MailChannel implements Channel, OnModuleInit {
  readonly destination = 'email';

  constructor(
    private readonly settings: Settings,
    private readonly jobs: Jobs,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
    private readonly addresses: MailAddresses,
    private readonly quota: DailyQuota,
  ) {}

  onModuleInit(): void {
    this.jobs.handle(MAIL_BOOK, MAILINGS_AT_ONCE, (mailing) => this.mail(mailing));
  }

  choose({ readerId, preferredFormat }: Caller, book: Book, format?: string): Offer | Refused {
    if (!this.addresses.of(readerId)) return { refused: 'no-mail-address' };
    const taken = offersOf(book).filter((offer) => MAIL_FORMATS.includes(offer.format));
    // A conversion is seldom smaller than its source.
    const fitting = taken.filter(({ source }) => source.size <= largestMailedFile(this.settings));
    const wish = { format, preferred: preferredFormat };
    return (
      chooseOffer(fitting, wish) ?? { refused: chooseOffer(taken, wish) ? 'mail-too-large' : 'mail-format' }
    );
  }

  refusal({ readerId }: DeliveryOrder): Refused | null {
    return this.quota.allowsMailing(readerId) ? null : { refused: 'quota-reached' };
  }

  plan({ readerId, anyFormat }: DeliveryRow, book: Book, offer: Offer): Plan | Failure {
    if (!this.settings.SMTP_URL) return failure('mail-setup', 'SMTP_URL is not set');
    const to = this.addresses.of(readerId);
    if (!to) return failure('mail-refused', 'The reader has no address any more');
    const { format } = offer;
    // A copy with the catalogue's title and cover, unless the library's own EPUB was asked for.
    const copy = anyFormat && format === 'epub' && !offer.converted ? [{ ...offer, converted: true }] : [];
    const files = [...copy, offer].map((one) => fileRefOf(book, one));
    return {
      job: MAIL_BOOK,
      start: async (run) => run(MAIL_BOOK, { to, format, files, names: await mailNames(book, format, to) }),
    };
  }

  private async mail({ to, format, names, files }: Mailing): Promise<Outcome> {
    let outcome = failure('file-unreadable');
    for (const ref of files) {
      try {
        const file = await this.opener.open(ref, this.libraries.all());
        if (file.size <= largestMailedFile(this.settings))
          return mailFile(this.settings, { to, format, file }, names);
        outcome = failure('mail-too-large', 'The file is larger than MAIL_MAX_MB allows');
      } catch (error) {
        if (!(error instanceof FileUnavailable)) throw error;
        outcome = failure(error.reason, error.message);
      }
    }
    return outcome;
  }
}
