import type { Reading } from '@anaquel/contracts';
import { api } from '../../../api/client';
import { host } from '../../../host/current-host';
import type { Stored } from '../../../host/stored';
import type { Spot } from '../views/book-view';
import { newId } from './ids';
import { placesOf } from './on-device';
import { outboxOf } from './outbox';

const REMEMBERED_BOOKS = 30;
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Mac', 'Windows', 'Linux'];

/** With the revision of the server's place that was known then. */
type OwnSpot = Spot & { revision: number };

function deviceName(): string {
  const system = SYSTEMS.find((name) => navigator.userAgent.includes(name));
  return [host.kind === 'telegram' ? 'Telegram' : 'Anaquel', system].filter(Boolean).join(' · ');
}

/** Saves where the reader is in one book, and notices when another device has been somewhere else. */
export class PlaceKeeper {
  /** Where to open the book. */
  readonly start: Spot;
  private readonly deviceId = newId();
  private readonly spots: Stored;
  private own: OwnSpot;
  private other: Reading | null = null;
  private onChange?: () => void;

  constructor(
    private readonly readerId: number,
    private readonly bookId: string,
    reading: Reading,
  ) {
    this.spots = placesOf(readerId);
    const own = this.spots.readJson<Record<string, OwnSpot>>()[bookId];
    const isUnsaved = outboxOf(readerId)
      .waiting(bookId)
      .some((change) => 'reading' in change);
    // With no place on the server, the book has been started again, or the reader forgotten.
    const isKnown = reading.place !== null || reading.progress > 0;
    const { place, progress, revision } = reading;
    this.start = this.own =
      own && (isUnsaved || (isKnown && own.revision !== revision)) ? own : { place, progress, revision };
    if (isKnown) this.notice(reading);
  }

  /** Another device's place, until the reader has gone there or declined. */
  readonly elsewhere = (): Reading | null => this.other;

  readonly subscribe = (onChange: () => void): (() => void) => {
    this.onChange = onChange;
    const closing = new AbortController();
    document.addEventListener('visibilitychange', () => document.hidden || this.check(), closing);
    const stop = outboxOf(this.readerId).listen({
      saved: ({ bookId }, reading) => {
        if (!reading || bookId !== this.bookId) return;
        if (reading.conflict || reading.deviceId !== this.deviceId) return this.notice(reading);
        this.remember({ ...this.own, revision: reading.revision });
        this.offer(null);
      },
    });
    return () => {
      closing.abort();
      stop();
    };
  };

  get current(): Spot {
    return this.own;
  }

  moveTo({ place, progress }: Spot): void {
    this.remember({ place, progress, revision: this.own.revision });
    const { bookId, deviceId } = this;
    const reading = { place, progress, deviceId, device: deviceName(), baseRevision: this.own.revision };
    outboxOf(this.readerId).add({ bookId, reading });
  }

  /** The reader has seen the other place, so what is saved next may replace it. */
  settle(choice: 'go' | 'stay'): void {
    if (!this.other) return;
    const { place, progress } = choice === 'go' ? this.other : this.own;
    this.remember({ place, progress, revision: this.other.revision });
    if (choice === 'stay') this.moveTo(this.own);
    this.offer(null);
  }

  private check(): void {
    api('GET /books/:id/reading', { id: this.bookId }).then(
      (reading) => this.notice(reading),
      () => undefined,
    );
  }

  private notice(reading: Reading): void {
    if (reading.revision <= this.own.revision || reading.deviceId === this.deviceId) return;
    const pointOf = ({ place, progress }: Spot): string =>
      place ? [place.format, place.section, place.path, place.offset].join() : String(progress);
    // It is this device's own place, if the answer to saving it was lost.
    if (pointOf(reading) === pointOf(this.own)) this.remember({ ...this.own, revision: reading.revision });
    this.offer(pointOf(reading) === pointOf(this.own) ? null : reading);
  }

  private offer(reading: Reading | null): void {
    this.other = reading;
    this.onChange?.();
  }

  private remember(spot: OwnSpot): void {
    this.own = spot;
    const others = Object.entries(this.spots.readJson()).filter(([id]) => id !== this.bookId);
    this.spots.write(
      JSON.stringify(Object.fromEntries([...others.slice(1 - REMEMBERED_BOOKS), [this.bookId, spot]])),
    );
  }
}
