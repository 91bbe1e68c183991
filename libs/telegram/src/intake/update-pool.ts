import { EventEmitter, once } from 'node:events';
import { Injectable } from '@nestjs/common';
import PQueue from 'p-queue';

/** Handlers mostly wait for Telegram, so many can run at once. */
const CONCURRENCY = 256;
/** Running and waiting together: what Telegram's 30 messages a second can answer before a stop's deadline. */
export const POOL_CAPACITY = 512;

export interface Task {
  lane: string;
  /** Waits for the tasks before it in its lane. All the tasks of a lane agree on this. */
  inOrder: boolean;
  /** Goes before waiting tasks of other lanes that are not. */
  urgent: boolean;
  kind: string;
  chatId: number | null;
  /** Must not reject. */
  run(): Promise<void>;
}

export interface PoolStatus {
  running: number;
  queued: number;
  handled: number;
  inFlight: { kind: string; chatId: number | null; seconds: number }[];
}

/** Runs each update as a task of its own, within fixed bounds. */
@Injectable()
export class UpdatePool {
  /** Holds only the first task of an ordered lane, so a slow chat takes one place at most. */
  private readonly workers = new PQueue({ concurrency: CONCURRENCY });
  private readonly lanes = new Map<string, Task[]>();
  private readonly startTimes = new Map<Task, number>();
  private readonly progress = new EventEmitter();
  private size = 0;
  private handled = 0;

  get isFull(): boolean {
    return this.size >= POOL_CAPACITY;
  }

  lengthOf(lane: string): number {
    return this.lanes.get(lane)?.length ?? 0;
  }

  add(task: Task): void {
    this.size++;
    const lane = this.lanes.get(task.lane) ?? [];
    this.lanes.set(task.lane, lane);
    lane.push(task);
    if (lane.length === 1 || !task.inOrder) this.start(task);
  }

  /** Resolves once no more than `size` tasks are left. */
  async downTo(size: number): Promise<void> {
    while (this.size > size) await once(this.progress, 'finished');
  }

  status(): PoolStatus {
    const now = performance.now();
    return {
      running: this.startTimes.size,
      queued: this.size - this.startTimes.size,
      handled: this.handled,
      inFlight: [...this.startTimes].map(([{ kind, chatId }, since]) => ({
        kind,
        chatId,
        seconds: (now - since) / 1000,
      })),
    };
  }

  private start(task: Task): void {
    const run = (): Promise<void> => {
      this.startTimes.set(task, performance.now());
      return task.run().finally(() => this.finish(task));
    };
    void this.workers.add(run, { priority: Number(task.urgent) });
  }

  private finish(task: Task): void {
    this.startTimes.delete(task);
    this.size--;
    this.handled++;
    const lane = this.lanes.get(task.lane) ?? [];
    lane.splice(lane.indexOf(task), 1);
    if (!lane[0]) this.lanes.delete(task.lane);
    else if (task.inOrder) this.start(lane[0]);
    this.progress.emit('finished');
  }
}
