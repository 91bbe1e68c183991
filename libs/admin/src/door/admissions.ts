import type { ReaderChanges } from '@anaquel/contracts';
import { AccessRequests, type Reader, Readers, type RoleRefusal } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { DoorNotices } from './door-notices';

/** An admin's decisions about people, from the chat or the API. Someone who was waiting hears the result. */
@Injectable()
export class Admissions {
  constructor(
    private readonly readers: Readers,
    private readonly requests: AccessRequests,
    private readonly notices: DoorNotices,
  ) {}

  /** Null when no request is waiting. */
  answer(id: number, approved: boolean): Reader | null {
    const reader = this.requests.answer(id, approved);
    if (reader) this.notices.tell(id, ({ t }) => t(approved ? 'request.approved' : 'request.declined'));
    return reader;
  }

  change(id: number, changes: ReaderChanges, adminId: number): Reader | RoleRefusal {
    const hadAsked = Boolean(this.readers.get(id)?.request);
    const changed = this.readers.change(id, changes, adminId);
    const isIn = typeof changed !== 'string' && (changed.role === 'reader' || changed.role === 'admin');
    if (hadAsked && isIn) this.notices.tell(id, ({ t }) => t('request.approved'));
    return changed;
  }
}
