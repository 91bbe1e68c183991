import { FileUnavailable } from '@anaquel/files';
import { JobLost, Jobs } from '@anaquel/jobs';
import { messageOf, Shutdown } from '@anaquel/platform';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { type DeliveryJob, failure, type Outcome, type RunJob } from '../channel';
import { SEND_MESSAGE, UPLOAD_BOOK } from '../chat/chat-jobs';
import { FloodPacer } from '../chat/flood-pacer';
import { ProgressNotes } from '../chat/progress-notes';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { MAIL_BOOK } from '../mail/mail-channel';
import { Planner } from './planner';
import { Settlement } from './settlement';
import { Troubles } from './troubles';
import { jobIdOf, type OpenDelivery, WaitingLines } from './waiting-lines';

/** A chat's books keep their order, until a cached one has stood this long behind an upload. */
const OVERTAKE_AFTER_MS = 1000;
const JOBS: DeliveryJob[] = [SEND_MESSAGE, UPLOAD_BOOK, MAIL_BOOK];

/** What one pass over the lines has left to hand out. */
interface Pass {
  now: number;
  room: Map<DeliveryJob, number>;
  /** A conversion can take minutes, so one upload's place is kept free of them. */
  roomToConvert: number;
  uploading: Set<string | undefined>;
  /** When something that waits only for time can go. */
  wakeAt: number;
  wantsUpload: boolean;
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof FileUnavailable) return failure(error.reason, error.message);
  if (error instanceof JobLost && error.fault === null) return { kind: 'again' };
  if (!(error instanceof JobLost)) new Logger('Delivery').error(error);
  return failure('gave-up', messageOf(error));
}

/** Starts each job at the moment when it can run: in order, fairly, and within the flood limits. */
@Injectable()
export class Scheduler implements OnModuleInit, OnModuleDestroy {
  private readonly tries = new Set<Promise<void>>();
  private passDue = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly shutdown: Shutdown,
    private readonly jobs: Jobs,
    private readonly ledger: Ledger,
    private readonly lines: WaitingLines,
    private readonly planner: Planner,
    private readonly pacer: FloodPacer,
    private readonly settlement: Settlement,
    private readonly troubles: Troubles,
    private readonly notes: ProgressNotes,
  ) {}

  onModuleInit(): void {
    this.troubles.paused = this.ledger.isPaused();
    this.admit(this.ledger.openRows());
    this.jobs.on('changed', (fault) => {
      this.troubles.set('redis-unreachable', fault);
      this.wake();
    });
    this.jobs.on('resumed', (name, id, result) => {
      const [delivery, job] = [this.lines.withJob(id), JOBS.find((one) => one.name === name)];
      if (delivery && job) this.follow(delivery, job, result as Promise<Outcome>);
    });
  }

  /** Running jobs have until the stop's deadline; the rest stay in the ledger. */
  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.timer);
    this.notes.follow(false);
    await this.shutdown.waitFor(Promise.all(this.tries));
  }

  admit(rows: DeliveryRow[]): void {
    for (const row of rows) this.lines.add(row);
    this.wake();
  }

  setPaused(paused: boolean): void {
    this.ledger.setPaused(paused);
    this.troubles.paused = paused;
    this.wake();
  }

  wake(): void {
    if (this.passDue) return;
    this.passDue = true;
    setImmediate(() => {
      this.passDue = false;
      if (!this.shutdown.hasBegun) this.pass();
    });
  }

  private pass(): void {
    clearTimeout(this.timer);
    const canSend = this.jobs.capacity(SEND_MESSAGE) > 0;
    this.notes.follow(this.lines.size > 0 && canSend);
    if (this.troubles.paused) return;
    if (this.ledger.catchingUp) return void this.ledger.catchingUp.then(() => this.wake());

    const uploaders = this.jobs.capacity(UPLOAD_BOOK);
    const uploads = this.lines.running(UPLOAD_BOOK).map((delivery) => this.planner.needsOf(delivery).upload);
    const pass: Pass = {
      now: performance.now(),
      room: new Map(JOBS.map((job) => [job, this.jobs.capacity(job) - this.lines.running(job).length])),
      roomToConvert: Math.max(1, uploaders - 1) - uploads.filter((upload) => upload?.converted).length,
      uploading: new Set(uploads.map((upload) => upload?.key)),
      wakeAt: Infinity,
      wantsUpload: false,
    };
    // Until jobs have started, and while Redis is away, it is not known which rows have a job running.
    if (this.jobs.capacity(MAIL_BOOK) > 0) for (const line of this.lines.lines()) this.serve(line, pass);

    const isStuck = canSend && pass.wantsUpload && uploaders === 0;
    this.troubles.set('no-uploader', isStuck ? 'no worker is connected' : null);
    if (pass.wakeAt < Infinity) this.timer = setTimeout(() => this.wake(), Math.ceil(pass.wakeAt - pass.now));
  }

  private serve(line: OpenDelivery[], pass: Pass): void {
    const first = line.find(({ standsAside, notBefore }) => !standsAside || this.isDue(notBefore, pass));
    if (!first) return;
    this.tryToStart(first, pass);
    if (!this.lines.get(first.row.id) || this.planner.needsOf(first).job !== UPLOAD_BOOK) return;
    pass.wantsUpload = true;
    if (line.length === 1 || !this.isDue(first.firstSince + OVERTAKE_AFTER_MS, pass)) return;
    const cached = line.find(
      (other) =>
        !other.row.inSeries && !other.standsAside && this.planner.needsOf(other).job === SEND_MESSAGE,
    );
    if (cached) this.tryToStart(cached, pass);
  }

  private isDue(time: number, pass: Pass): boolean {
    if (time > pass.now) pass.wakeAt = Math.min(pass.wakeAt, time);
    return time <= pass.now;
  }

  private hasRoom({ job, upload }: NonNullable<OpenDelivery['needs']>, pass: Pass): boolean {
    if (upload && (pass.uploading.has(upload.key) || (upload.converted && pass.roomToConvert <= 0)))
      return false;
    return (pass.room.get(job) ?? 0) > 0;
  }

  private tryToStart(delivery: OpenDelivery, pass: Pass): void {
    if (delivery.running || (delivery.needs && !this.hasRoom(delivery.needs, pass))) return;
    const chatId = typeof delivery.line === 'number' ? delivery.line : null;
    const chatOpensAt =
      chatId === null ? 0 : Math.max(this.troubles.outageUntil, pass.now + this.pacer.bookWait(chatId));
    if (!this.isDue(Math.max(delivery.notBefore, chatOpensAt), pass)) return;

    const plan = this.planner.plan(delivery);
    if (!('job' in plan)) {
      this.settlement.settle(delivery, plan);
      return this.wake();
    }
    if (!this.hasRoom(plan, pass)) return;
    pass.room.set(plan.job, (pass.room.get(plan.job) ?? 0) - 1);
    pass.uploading.add(plan.upload?.key);
    if (plan.upload?.converted) pass.roomToConvert--;
    if (chatId !== null) this.pacer.takeBookTurn(chatId);
    const id = jobIdOf(delivery.row);
    // Its reader may ask to be forgotten while the job is being prepared.
    const run: RunJob = async (type, data) =>
      this.lines.withJob(id) ? this.jobs.run(type, id, data) : { kind: 'again' };
    this.follow(delivery, plan.job, plan.start(run));
  }

  private follow(delivery: OpenDelivery, job: DeliveryJob, result: Promise<Outcome>): void {
    this.lines.markStarted(delivery, job);
    const settled = result.catch(outcomeOf).then((outcome) => {
      this.tries.delete(settled);
      this.lines.markEnded(delivery);
      if (this.lines.get(delivery.row.id) === delivery) this.settlement.settle(delivery, outcome);
      this.wake();
    });
    this.tries.add(settled);
  }
}
