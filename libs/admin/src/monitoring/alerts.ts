import type { DeliveryTrouble } from '@anaquel/contracts';
import { DeliveryEvents } from '@anaquel/delivery';
import { translator, type Translator } from '@anaquel/i18n';
import { IngestEvents, Scans } from '@anaquel/ingest';
import { BotIdentity, DataDisk, Shutdown } from '@anaquel/platform';
import { AccessPolicy, ReaderEvents } from '@anaquel/readers';
import { code, lines, Notifier, type Text, type View } from '@anaquel/telegram';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import PQueue from 'p-queue';
import { DailyCopies } from '../backups/daily-copies';
import { offlineView, troubleText } from './owner-views';
import { SentAlerts } from './sent-alerts';

const RETRY_MILLISECONDS = 300_000;

interface Condition {
  /** A library's id, or a fixed word. */
  subject: string;
  /** Undefined while it is not known. */
  isBad: boolean | undefined;
  bad: (t: Translator<'owner'>) => View | Text;
  over: (t: Translator<'owner'>) => Text;
}

/** Tells each admin once when something goes wrong, and once when it is over. A restart repeats nothing. */
@Injectable()
export class Alerts implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Alerts');
  /** Undefined until this process has seen a delivery fail or succeed. */
  private trouble: DeliveryTrouble | null | undefined;
  private mailFault: string | null | undefined;
  private readonly reviews = new PQueue({ concurrency: 1 });
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly sent: SentAlerts,
    private readonly disk: DataDisk,
    private readonly copies: DailyCopies,
    private readonly identity: BotIdentity,
    private readonly scans: Scans,
    private readonly policy: AccessPolicy,
    private readonly notifier: Notifier,
    private readonly ingestEvents: IngestEvents,
    private readonly deliveryEvents: DeliveryEvents,
    private readonly readerEvents: ReaderEvents,
    private readonly shutdown: Shutdown,
  ) {}

  onModuleInit(): void {
    const review = (): void => this.review();
    const note = (trouble: DeliveryTrouble | null = null): void => {
      this.trouble = trouble;
      review();
    };
    this.ingestEvents.on('offline', review).on('online', review);
    this.disk.on('changed', review);
    this.copies.on('ended', review);
    this.readerEvents.on('adminsChanged', review);
    this.deliveryEvents.on('failing', note).on('recovered', note);
    this.deliveryEvents.on('delivered', ({ via }) => via === 'chat' && this.trouble === undefined && note());
    this.deliveryEvents.on('mailFault', (fault) => {
      this.mailFault = fault;
      review();
    });
    void this.identity.connected.then(review);
  }

  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.retry);
    await this.shutdown.waitFor(this.reviews.onIdle());
  }

  private review(): void {
    if (this.identity.username === null || this.shutdown.hasBegun) return;
    clearTimeout(this.retry);
    this.reviews.add(() => this.tellAdmins()).catch((error: unknown) => this.logger.error(error));
  }

  private conditions(): Condition[] {
    const { trouble } = this;
    const copies = this.copies.last;
    return [
      ...this.scans.libraries().map((library): Condition => ({
        subject: library.id,
        isBad: library.state === 'offline',
        bad: (t) => offlineView(t, library),
        over: (t) => t('alert.online', { name: library.name }),
      })),
      {
        subject: 'deliveries',
        isBad: trouble === undefined ? undefined : trouble !== null,
        bad: (t) => trouble && troubleText(t, trouble),
        over: (t) => t('alert.deliveriesBack'),
      },
      {
        subject: 'mail',
        isBad: this.mailFault === undefined ? undefined : this.mailFault !== null,
        bad: (t) => lines(['🔴 ', t('alert.mailFailing')], code(this.mailFault ?? '')),
        over: (t) => t('alert.mailBack'),
      },
      {
        subject: 'disk',
        isBad: this.disk.check(),
        bad: (t) => ['🔴 ', t('alert.diskFull')],
        over: (t) => t('alert.diskHasRoom'),
      },
      {
        subject: 'state',
        isBad: copies?.isStateDamaged,
        bad: (t) => ['🔴 ', t('alert.stateDamaged')],
        over: (t) => t('alert.stateSound'),
      },
      {
        subject: 'backup',
        // Damage is told of above.
        isBad: copies && !copies.isStateDamaged ? copies.problem !== null : undefined,
        bad: (t) => lines(['🔴 ', t('alert.backupFailed')], code(copies?.problem ?? '')),
        over: (t) => t('alert.backupMade'),
      },
    ];
  }

  private async tellAdmins(): Promise<void> {
    for (const { subject, isBad, bad, over } of this.conditions()) {
      for (const { readerId: adminId, locale } of this.policy.admins()) {
        if (isBad === undefined || isBad === this.sent.has(subject, adminId) || this.shutdown.hasBegun)
          continue;
        const t = await translator(locale, 'owner');
        if ((await this.notifier.send(adminId, isBad ? bad(t) : ['🟢 ', over(t)])) === null)
          this.retryLater();
        else this.sent.set(subject, adminId, isBad);
      }
    }
  }

  private retryLater(): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.review(), RETRY_MILLISECONDS).unref();
  }
}
