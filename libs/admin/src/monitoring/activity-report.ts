import { Covers } from '@anaquel/catalog';
import type { Activity } from '@anaquel/contracts';
import { DeliveryAdmin } from '@anaquel/delivery';
import { BotIdentity } from '@anaquel/platform';
import { BotConnection, Intake } from '@anaquel/telegram';
import { Injectable } from '@nestjs/common';
import { SearchTimes } from './search-times';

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
  ) {}

  async read(): Promise<Activity> {
    return {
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
