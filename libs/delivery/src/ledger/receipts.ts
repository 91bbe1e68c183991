import { Popularity } from '@anaquel/catalog';
import type { DeliveryTotals } from '@anaquel/contracts';
import { Injectable, Logger } from '@nestjs/common';
import { DeliveryEvents } from '../delivery-events';
import type { DeliveryOrder } from './delivery.entity';
import { Totals } from './totals';

/** What follows from a book having reached its reader. */
@Injectable()
export class Receipts {
  constructor(
    private readonly totals: Totals,
    private readonly popularity: Popularity,
    private readonly events: DeliveryEvents,
  ) {}

  /** Called within the row's transaction, so that counts and listeners' writes share its one commit. */
  record(order: DeliveryOrder, amounts: Partial<DeliveryTotals>): void {
    this.totals.add(amounts);
    this.popularity.record(order.bookId);
    this.announce(order);
  }

  /** Also for a download that is repeated, which is not counted again. */
  announce({ readerId, bookId, format, destination }: DeliveryOrder): void {
    try {
      this.events.emit('delivered', { readerId, bookId, format, via: destination });
    } catch (error) {
      // Undoing the row would send the book twice.
      new Logger('Delivery').error(error);
    }
  }
}
