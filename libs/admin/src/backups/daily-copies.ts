import { EventEmitter } from 'node:events';
import { DataFolder, messageOf, Settings, STATE_FILE, Subprocess } from '@anaquel/platform';
import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { CopyRequest, CopyResult } from './daily-copy.process';

/** Out of the way of start-up and the first requests. */
const FIRST_DELAY_MS = 5000;
const HOUR_MS = 3_600_000;

/**
 * Checks state.db, and takes the daily snapshot and the backup for BACKUP_DIR. A process of its own does it,
 * because the check blocks and BACKUP_DIR may be a share that hangs.
 */
@Injectable()
export class DailyCopies
  extends EventEmitter<{ ended: [] }>
  implements OnApplicationBootstrap, OnModuleDestroy
{
  /** Undefined until the first try since the start has ended. */
  last: CopyResult | undefined;
  private readonly logger = new Logger('Backups');
  private readonly copier = new Subprocess<CopyRequest, CopyResult>('daily-copy', {
    timeLimitMs: 6 * HOUR_MS,
    idleMs: 0,
  });
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly folder: DataFolder,
  ) {
    super();
  }

  onApplicationBootstrap(): void {
    this.copyIn(FIRST_DELAY_MS);
  }

  onModuleDestroy(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    this.copier.stop();
  }

  private copyIn(milliseconds: number): void {
    this.timer = setTimeout(() => void this.copy(), milliseconds).unref();
  }

  private async copy(): Promise<void> {
    const { DATA_DIR, BACKUP_DIR } = this.settings;
    const result = await this.copier
      .run({ DATA_DIR, BACKUP_DIR, day: new Date().toISOString().slice(0, 10) })
      .catch((error: unknown) => ({
        isStateDamaged: false,
        ...this.last,
        problem: messageOf(error),
        lastBackupAt: null,
      }));
    if (this.isStopped) return;
    this.last = { ...result, lastBackupAt: result.lastBackupAt ?? this.last?.lastBackupAt ?? null };
    if (result.isStateDamaged) {
      this.logger.error(
        `${this.folder.path(STATE_FILE)} is damaged, so it was not copied. "anaquel doctor" names the way back.`,
      );
    } else if (result.problem) this.logger.error(`Cannot make today's snapshot or backup: ${result.problem}`);
    this.copyIn(result.problem ? HOUR_MS : 24 * HOUR_MS);
    this.emit('ended');
  }
}
