import type { Approval } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';
import type { Reader } from './reader.entity';
import { Readers } from './readers';
import type { TelegramUser } from './telegram-user';

/** A stranger may ask for access once. */
@Injectable()
export class AccessRequests {
  constructor(private readonly readers: Readers) {}

  /** False when they have asked before. */
  ask(user: TelegramUser): boolean {
    if (this.readers.roleOf(user.id) !== 'guest' || this.readers.get(user.id)?.request) return false;
    this.readers.remember(user, { request: 'pending' });
    return true;
  }

  /** Null when no request is waiting, as when another admin answered first. */
  answer(id: number, approved: boolean, limits: Approval = {}): Reader | null {
    if (this.readers.get(id)?.request !== 'pending') return null;
    return this.readers.write(
      id,
      approved ? { ...limits, role: 'reader', request: null } : { request: 'declined' },
    );
  }
}
