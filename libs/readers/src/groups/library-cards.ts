import { isRestricted } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Readers } from '../people/readers';
import type { Group } from '../store/entities';
import { Groups, servesAsCard } from './groups';

/** Telegram keeps updates for a day, so a longer outage can swallow the news that someone left. */
const CARD_LIFETIME_MS = 86_400_000;
/** A stranger's every keystroke must not become a call to Telegram. */
const ASK_AGAIN_MS = 60_000;

/** Asks Telegram whether someone is in a group; null when it cannot say. It never rejects. */
type MembershipProbe = (groupId: number, userId: number) => Promise<boolean | null>;

interface Check {
  groups: Group[];
  done?: Promise<void>;
}

/** Membership of an allowed group as a way in. A card is issued when its holder first turns up. */
@Injectable()
export class LibraryCards {
  private probe: MembershipProbe = () => Promise.resolve(null);
  private readonly checks = new LRUCache<number, Check>({ max: 10_000, ttl: ASK_AGAIN_MS, ttlResolution: 0 });

  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
  ) {}

  verifyWith(probe: MembershipProbe): void {
    this.probe = probe;
  }

  /** The group that lets this person in. */
  groupOf(userId: number): Group | undefined {
    const groupId = this.readers.get(userId)?.cardGroupId;
    const group = groupId ? this.groups.get(groupId) : undefined;
    return group && servesAsCard(group) ? group : undefined;
  }

  /** Issues, renews or withdraws the card, unless what is known is fresh. */
  refresh(userId: number): Promise<void> | undefined {
    const groups = this.groups.servingAsCards();
    const age = Date.now() - (this.readers.get(userId)?.cardCheckedAt ?? 0);
    if (groups.length === 0 || (age < CARD_LIFETIME_MS && this.groupOf(userId))) return undefined;
    let check = this.checks.get(userId);
    if (check?.groups !== groups) {
      this.checks.set(userId, (check = { groups }));
      check.done = this.ask(userId, check);
    }
    return check.done;
  }

  /** Someone who leaves one group may still be in another, which their next request finds out. */
  membershipChanged(groupId: number, userId: number, isMember: boolean): void {
    this.checks.delete(userId);
    if (!isMember) this.withdraw(groupId, userId);
  }

  /** For when leavers may have gone unseen: each holder is checked again on their next request. */
  withdrawAll(groupId: number): void {
    for (const { id } of this.readers.withCardOf(groupId)) this.withdraw(groupId, id);
  }

  private withdraw(groupId: number, userId: number): void {
    if (this.readers.get(userId)?.cardGroupId !== groupId) return;
    this.readers.write(userId, { cardGroupId: null, cardCheckedAt: null });
  }

  private async ask(userId: number, check: Check): Promise<void> {
    const held = this.groupOf(userId)?.id;
    // A member of several groups keeps the card they hold; failing that, a restricted group comes first.
    const rank = ({ id, scope }: Group): number => (id === held ? 0 : isRestricted(scope) ? 1 : 2);
    for (const { id } of check.groups.toSorted((a, b) => rank(a) - rank(b))) {
      const isMember = await this.probe(id, userId);
      const overtaken = this.checks.get(userId) !== check;
      // Going on without an answer could hand out a wider group's card.
      if (overtaken || isMember === null) return;
      if (isMember) {
        this.readers.write(userId, { cardGroupId: id, cardCheckedAt: Date.now() });
        return;
      }
      this.withdraw(id, userId);
    }
  }
}
