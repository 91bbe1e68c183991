import { setTimeout as sleep } from 'node:timers/promises';
import type { QueueStatus } from '@anaquel/contracts';
import { BotIdentity, messageOf, Settings, Shutdown } from '@anaquel/platform';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { Consumer } from '../consumer/consumer';
import { chatOf, type QueuedRow } from '../ledger/delivery-row';
import { Ledger } from '../ledger/ledger';
import type { Lane, Outcome } from '../queue/job';
import type { JobQueue, QueueListener } from '../queue/job-queue';
import { openQueue } from '../queue/open-queue';
import { Sender } from '../sender';
import { ChatLines, fileKeyOf, jobIdOf, type Ticket } from './chat-lines';
import { FloodPacer } from './flood-pacer';
import { Planner } from './planner';
import { ProgressNotes } from './progress-notes';
import { Settlement } from './settlement';
import { Troubles } from './troubles';

/** A chat's books keep their order, until a cached one has stood this long behind an upload. */
const OVERTAKE_AFTER_MS = 1000;
const DRAIN_POLL_MS = 25;

/** What one pass over the lines has left to hand out. */
interface Pass {
  now: number;
  room: Record<Lane, number>;
  uploading: Set<string>;
  /** When something that waits only for time can go. */
  wakeAt: number;
  wantsUpload: boolean;
}

/** Hands the queue each job at the moment when it can run: in order, fairly, and within the flood limits. */
@Injectable()
export class Scheduler implements QueueListener, OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  paused = false;
  private queue: JobQueue | undefined;
  private opening: Promise<void> | undefined;
  private passDue = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly shutdown: Shutdown,
    private readonly bot: BotIdentity,
    private readonly sender: Sender,
    private readonly ledger: Ledger,
    private readonly lines: ChatLines,
    private readonly planner: Planner,
    private readonly pacer: FloodPacer,
    private readonly settlement: Settlement,
    private readonly troubles: Troubles,
    private readonly notes: ProgressNotes,
  ) {}

  onModuleInit(): void {
    this.paused = this.ledger.isPaused();
    this.admit(this.ledger.openRows());
  }

  onApplicationBootstrap(): void {
    if (this.bot.id === null) return;
    // Loading BullMQ must not come before the first answer.
    void sleep(this.settings.REDIS_URL ? 200 : 0).then(async () => {
      if (!this.shutdown.hasBegun) await (this.opening = this.open());
    });
  }

  /** Nothing has started since the stop began. Gives running jobs until its deadline; the rest stay in the ledger. */
  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.timer);
    this.notes.follow(false, this.paused);
    await this.opening;
    while (this.lines.inFlight().length > 0 && this.shutdown.millisecondsLeft > 0) await sleep(DRAIN_POLL_MS);
    await this.queue?.close();
  }

  admit(rows: QueuedRow[]): void {
    for (const row of rows) this.lines.add(row);
    this.wake();
  }

  setPaused(paused: boolean): void {
    this.ledger.setPaused(paused);
    this.paused = paused;
    this.wake();
  }

  async workers(): Promise<QueueStatus['workers']> {
    return (await this.queue?.workers()) ?? [];
  }

  adopt(jobId: string, lane: Lane): boolean {
    const ticket = this.lines.withJob(jobId);
    if (ticket) this.lines.takeOff(ticket, lane);
    return !!ticket;
  }

  finished(jobId: string, outcome: Outcome): void {
    const ticket = this.lines.withJob(jobId);
    if (ticket) {
      this.lines.land(ticket);
      this.settlement.settle(ticket, outcome);
    }
    this.wake();
  }

  changed(fault: string | null): void {
    this.troubles.set('redis-unreachable', fault);
    this.wake();
  }

  wake(): void {
    if (this.passDue) return;
    this.passDue = true;
    setImmediate(() => {
      this.passDue = false;
      if (this.queue && !this.shutdown.hasBegun) this.pass(this.queue);
    });
  }

  private async open(): Promise<void> {
    this.queue = await openQueue(this.settings, new Consumer(this.sender).run, this);
    this.queue.setBusy(this.lines.size > 0);
    this.wake();
  }

  private pass(queue: JobQueue): void {
    clearTimeout(this.timer);
    queue.setBusy(this.lines.size > 0);
    this.notes.follow(this.lines.size > 0, this.paused);
    if (this.paused || queue.capacity('light') === 0) return;
    if (this.settlement.unrecorded) return void this.settlement.unrecorded.then(() => this.wake());

    const uploads = this.lines.inFlight('upload');
    const pass: Pass = {
      now: performance.now(),
      room: {
        light: queue.capacity('light') - this.lines.inFlight('light').length,
        upload: queue.capacity('upload') - uploads.length,
      },
      uploading: new Set(uploads.map(({ row }) => fileKeyOf(row))),
      wakeAt: Infinity,
      wantsUpload: false,
    };
    for (const line of this.lines.lines()) this.serve(line, pass);

    const stuck = pass.wantsUpload && queue.capacity('upload') === 0;
    this.troubles.set('no-uploader', stuck ? 'no worker is connected' : null);
    if (pass.wakeAt < Infinity) this.timer = setTimeout(() => this.wake(), Math.ceil(pass.wakeAt - pass.now));
  }

  private serve(line: Ticket[], pass: Pass): void {
    const [first] = line;
    if (!first) return;
    this.offer(first, pass);
    if (this.planner.laneOf(first) !== 'upload') return;
    pass.wantsUpload = true;
    if (line.length === 1 || !this.isDue(first.firstSince + OVERTAKE_AFTER_MS, pass)) return;
    const cached = line.find((ticket) => !ticket.row.inSeries && this.planner.laneOf(ticket) === 'light');
    if (cached) this.offer(cached, pass);
  }

  private isDue(time: number, pass: Pass): boolean {
    if (time > pass.now) pass.wakeAt = Math.min(pass.wakeAt, time);
    return time <= pass.now;
  }

  /** Starts the ticket's job if nothing stands in its way. */
  private offer(ticket: Ticket, pass: Pass): void {
    const { row } = ticket;
    // Whoever else wants a file that is being uploaded waits for its id.
    const fits = (lane: Lane): boolean =>
      pass.room[lane] > 0 && !(lane === 'upload' && pass.uploading.has(fileKeyOf(row)));
    if (ticket.flight || (ticket.lane && !fits(ticket.lane))) return;
    const paced = pass.now + this.pacer.bookWait(row.chatId);
    if (!this.isDue(Math.max(ticket.notBefore, this.troubles.outageUntil, paced), pass)) return;

    const plan = this.planner.plan(ticket);
    if ('obstacle' in plan) {
      this.settlement.obstruct(ticket, plan.obstacle);
      return this.wake();
    }
    const { lane } = plan;
    if (!fits(lane)) return;
    pass.room[lane]--;
    if (lane === 'upload') pass.uploading.add(fileKeyOf(row));
    this.pacer.takeBookTurn(row.chatId);
    this.lines.takeOff(ticket, lane);
    const id = jobIdOf(row);
    plan.task().then(
      (task) => this.lines.withJob(id) && this.queue?.add({ id, lane, to: chatOf(row), task }),
      (error: unknown) => this.finished(id, { kind: 'interrupted', detail: messageOf(error) }),
    );
  }
}
