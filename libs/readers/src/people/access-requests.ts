import type { Approval, Page } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { pageById, type PageRequest } from '../store/page-by-id';
import { Reader } from './reader.entity';
import { Readers } from './readers';
import type { TelegramUser } from './telegram-user';

/** A stranger may ask for access once. */
@Injectable()
export class AccessRequests {
  constructor(
    private readonly state: StateDatabase,
    private readonly readers: Readers,
  ) {}

  waiting(page: PageRequest): Promise<Page<Reader>> {
    return pageById(this.state.repository(Reader).createQueryBuilder().where({ request: 'pending' }), page);
  }

  countWaiting(): Promise<number> {
    return this.state.repository(Reader).countBy({ request: 'pending' });
  }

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
