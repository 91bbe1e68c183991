import type { DeliveryTrouble } from '@anaquel/contracts';
import { DeliveryEvents } from '@anaquel/delivery';
import { translator, type Translator } from '@anaquel/i18n';
import { IngestEvents, Scans } from '@anaquel/ingest';
import { BotIdentity, Shutdown, StateDatabase } from '@anaquel/platform';
import { AccessPolicy, ReaderEvents } from '@anaquel/readers';
import { Notifier, type Text, type View } from '@anaquel/telegram';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { offlineView, troubleText } from './owner-views';
import { SentAlertEntity } from './sent-alert';

const DELIVERIES = 'deliveries';
const RETRY_MILLISECONDS = 300_000;

interface Condition {
  /** A library's id, or `deliveries`. */
  subject: string;
  isBad: boolean;
  message: (t: Translator<'owner'>) => View | Text;
}

/** Tells each admin once when something goes wrong, and once when it is over. A restart repeats nothing. */
@Injectable()
export class Alerts implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Alerts');
  /** Undefined until this process has seen a delivery fail or succeed. */
  private trouble: DeliveryTrouble | null | undefined;
  private work = Promise.resolve();
  private retry: NodeJS.Timeout | undefined;
  private isStopping = false;

  constructor(
    private readonly state: StateDatabase,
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
    this.readerEvents.on('adminsChanged', review);
    this.deliveryEvents.on('failing', note).on('recovered', note);
    this.deliveryEvents.on('delivered', ({ via }) => via === 'chat' && this.trouble === undefined && note());
    void this.identity.connected.then(review);
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    clearTimeout(this.retry);
    await this.shutdown.waitFor(this.work);
  }

  private review(): void {
    if (this.identity.username === null || this.isStopping) return;
    clearTimeout(this.retry);
    this.work = this.work.then(() => this.tellAdmins()).catch((error: unknown) => this.logger.error(error));
  }

  private conditions(): Condition[] {
    const { trouble } = this;
    const libraries = this.scans.libraries().map((library): Condition => ({
      subject: library.id,
      isBad: library.state === 'offline',
      message: (t) =>
        library.state === 'offline'
          ? offlineView(t, library)
          : ['🟢 ', t('alert.online', { name: library.name })],
    }));
    if (trouble === undefined) return libraries;
    const message: Condition['message'] = (t) =>
      trouble ? troubleText(t, trouble) : ['🟢 ', t('alert.deliveriesBack')];
    return [...libraries, { subject: DELIVERIES, isBad: trouble !== null, message }];
  }

  private async tellAdmins(): Promise<void> {
    const sent = this.state.repository(SentAlertEntity);
    const told = await sent.find();
    for (const { subject, isBad, message } of this.conditions()) {
      for (const { readerId: adminId, locale } of this.policy.admins()) {
        const knows = told.some((alert) => alert.subject === subject && alert.adminId === adminId);
        if (knows === isBad || this.isStopping) continue;
        if ((await this.notifier.send(adminId, message(await translator(locale, 'owner')))) === null)
          this.retryLater();
        else await (isBad ? sent.insert({ subject, adminId }) : sent.delete({ subject, adminId }));
      }
    }
  }

  private retryLater(): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.review(), RETRY_MILLISECONDS).unref();
  }
}
