import { Covers } from '@anaquel/catalog';
import type { Activity } from '@anaquel/contracts';
import { DeliveryAdmin } from '@anaquel/delivery';
import { BotIdentity, DataDisk, Settings } from '@anaquel/platform';
import { BotConnection, Intake } from '@anaquel/telegram';
import { Injectable } from '@nestjs/common';
import { DailyCopies } from '../backups/daily-copies';
import { SearchTimes } from './search-times';

declare const VERSION: string;

/** Gathers what each module counts anyway, so it costs nothing until someone asks. */
@Injectable()
export class ActivityReport {
  constructor(
    private readonly identity: BotIdentity,
    private readonly connection: BotConnection,
    private readonly intake: Intake,
    private readonly deliveries: DeliveryAdmin,
    private readonly searches: SearchTimes,
    private readonly covers: Covers,
    private readonly settings: Settings,
    private readonly disk: DataDisk,
    private readonly copies: DailyCopies,
  ) {}

  async read(): Promise<Activity> {
    const { isStateDamaged = false, lastBackupAt = null, problem = null } = this.copies.last ?? {};
    return {
      version: VERSION,
      data: { isDiskFull: this.disk.check(), isStateDamaged },
      backup: { isOn: !!this.settings.BACKUP_DIR, lastAt: lastBackupAt, problem },
      startedAt: new Date(performance.timeOrigin).toISOString(),
      memoryBytes: process.memoryUsage.rss(),
      bot: { ...this.connection.status(), username: this.identity.username },
      updates: this.intake.status(),
      queue: await this.deliveries.status(),
      searches: this.searches.byHour(),
      covers: this.covers.status(),
    };
  }
}
