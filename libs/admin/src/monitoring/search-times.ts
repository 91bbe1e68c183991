import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';
import { SearchEvents } from '@anaquel/catalog';
import type { SearchHour } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';

const HOUR = 3_600_000;
const HOURS_KEPT = 24;
const LONGEST_MICROSECONDS = 60_000_000;

interface Hour {
  start: number;
  missed: number;
  microseconds: RecordableHistogram;
}

/** How many searches there were and how long they took, by the hour. Nothing about who asked or for what. */
@Injectable()
export class SearchTimes {
  readonly totals = { found: 0, missed: 0, seconds: 0 };
  private hours: Hour[] = [];

  constructor(events: SearchEvents) {
    events.on('searched', ({ milliseconds, found }) => {
      const hour = this.currentHour();
      hour.microseconds.record(Math.min(Math.ceil(milliseconds * 1000) || 1, LONGEST_MICROSECONDS));
      if (!found) hour.missed++;
      this.totals[found ? 'found' : 'missed']++;
      this.totals.seconds += milliseconds / 1000;
    });
  }

  byHour(): SearchHour[] {
    return this.recent().map(({ start, missed, microseconds }) => ({
      hour: new Date(start).toISOString(),
      searches: microseconds.count,
      missed,
      p50: microseconds.percentile(50) / 1000,
      p99: microseconds.percentile(99) / 1000,
    }));
  }

  private recent(): Hour[] {
    return this.hours.filter(({ start }) => start > Date.now() - HOURS_KEPT * HOUR);
  }

  private currentHour(): Hour {
    const start = Math.floor(Date.now() / HOUR) * HOUR;
    const last = this.hours.at(-1);
    if (last?.start === start) return last;
    const hour = {
      start,
      missed: 0,
      microseconds: createHistogram({ highest: LONGEST_MICROSECONDS, figures: 2 }),
    };
    this.hours = [...this.recent(), hour];
    return hour;
  }
}
