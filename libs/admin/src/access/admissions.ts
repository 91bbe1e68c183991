import type { Approval, ReaderChanges } from '@anaquel/contracts';
import { AccessRequests, Memberships, type Reader, Readers, type RoleRefusal } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { AccessNotices } from './access-notices';

/** An admin's decisions about people, from the chat or the API. Someone who was waiting hears the result. */
@Injectable()
export class Admissions {
  constructor(
    private readonly readers: Readers,
    private readonly requests: AccessRequests,
    private readonly memberships: Memberships,
    private readonly notices: AccessNotices,
  ) {}

  /** Null when no request is waiting. */
  answer(id: number, approved: boolean, limits?: Approval): Reader | null {
    const reader = this.requests.answer(id, approved, limits);
    if (reader) this.notices.tell(id, ({ t }) => t(approved ? 'request.approved' : 'request.declined'));
    return reader;
  }

  async change(id: number, changes: ReaderChanges, adminId: number): Promise<Reader | RoleRefusal> {
    const role =
      changes.role ?? (this.readers.get(id) || this.readers.isFixedAdmin(id) ? undefined : 'reader');
    // They may be in a group with limits, and not have turned up yet.
    if (role === 'reader') await this.memberships.refresh(id);
    const hadAsked = Boolean(this.readers.get(id)?.request);
    const changed = this.readers.change(id, role ? { ...changes, role } : changes, adminId);
    const isIn = typeof changed !== 'string' && (changed.role === 'reader' || changed.role === 'admin');
    if (hadAsked && isIn) this.notices.tell(id, ({ t }) => t('request.approved'));
    return changed;
  }
}
