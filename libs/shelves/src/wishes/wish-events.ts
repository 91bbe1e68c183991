import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';

@Injectable()
export class WishEvents extends EventEmitter<{
  /** For a wish's first vote only. */
  opened: [wishId: number, readerId: number];
  /** An admin has met or declined one. */
  answered: [];
}> {}
