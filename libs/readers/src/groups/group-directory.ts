/** `shut-out`: the bot may no longer see the group's members. `unknown`: Telegram did not answer. */
export type MemberStatus = 'admin' | 'member' | 'absent' | 'shut-out' | 'unknown' | { migratedTo: number };

/** The port through which Telegram is asked about groups. Its calls are brief, and never reject. */
export abstract class GroupDirectory {
  abstract statusOf(groupId: number, userId: number): Promise<MemberStatus>;
  abstract titleOf(groupId: number): Promise<string | null>;
}
