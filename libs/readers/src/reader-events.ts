import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';

@Injectable()
export class ReaderEvents extends EventEmitter<{
  /** Erase what you hold about this reader, except what today's quota is counted from. */
  forgotten: [readerId: number];
  /** This reader became an admin, or stopped being one. */
  adminsChanged: [readerId: number];
}> {}
