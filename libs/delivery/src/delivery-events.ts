import { EventEmitter } from 'node:events';
import type { DeliveryTrouble } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';

interface Delivered {
  readerId: number;
  bookId: string;
  format: string;
  via: 'chat' | 'download' | 'email';
}

@Injectable()
export class DeliveryEvents extends EventEmitter<{
  delivered: [Delivered];
  /** Once for each spell in which books cannot go out. */
  failing: [DeliveryTrouble];
  recovered: [];
  /** The SMTP server's words when mail fails for a reason that only the owner can mend; null when mail works. */
  mailFault: [detail: string | null];
}> {}
