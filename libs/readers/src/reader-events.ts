import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Group } from './groups/group.entity';

export interface ChangedScope {
  kind: 'reader' | 'group' | 'invite';
  id: number | string;
  isOnHold: boolean;
}

@Injectable()
export class ReaderEvents extends EventEmitter<{
  /** After the commit, for what is held in memory. What is stored is erased in `OnForgetReader`. */
  forgotten: [readerId: number];
  /** This reader became an admin, or stopped being one. */
  adminsChanged: [readerId: number];
  /** This reader chose another language, or went back to Telegram's. */
  languageChosen: [readerId: number];
  /** Another group lets this person in now, and they keep the stricter limits of the former. */
  limitsKept: [readerId: number];
  /** Membership of this group has stopped letting people in. */
  botLostRights: [group: Group];
  /** Someone joined or left a group, or their rights there changed. */
  memberChanged: [groupId: number, userId: number];
  /** A group became a supergroup. It comes within the transaction, so that listeners move their rows with it. */
  groupMigrated: [from: number, to: number];
  scopesFollowedRenames: [renames: string[], changed: ChangedScope[]];
}> {}
