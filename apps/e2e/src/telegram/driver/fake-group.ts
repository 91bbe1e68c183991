import { badRequest, forbidden } from '../api-error';
import { Chat, type ChatMember } from '../state/chat';
import type { World } from '../state/world';
import type { FakeUser } from './fake-user';
import { announceMember } from './membership';

type Status = ChatMember['status'];

export interface GroupOptions {
  title?: string;
  type?: 'group' | 'supergroup';
  forum?: boolean;
  members?: FakeUser[];
  admins?: FakeUser[];
  /** The bot starts as an admin, unannounced. Use `left` and `addBot` to see it arrive. */
  botStatus?: Status;
}

export class FakeGroup extends Chat {
  constructor(world: World, options: GroupOptions) {
    const { title = 'Book club', type = 'supergroup', forum, members = [], admins = [] } = options;
    const id = -(type === 'group' ? 4_000_000_000 : 1_002_000_000_000) - world.nextId();
    super(world, { id, type, title, is_forum: forum });
    for (const { profile } of members) this.members.set(profile.id, { user: profile, status: 'member' });
    for (const { profile } of admins)
      this.members.set(profile.id, { user: profile, status: 'administrator' });
    this.members.set(world.bot.id, { user: world.bot, status: options.botStatus ?? 'administrator' });
    if (options.botStatus === 'left') this.refusal = badRequest('chat not found');
  }

  addBot(by: FakeUser, status: Status = 'administrator'): void {
    this.refusal = null;
    this.members.delete(this.world.bot.id);
    announceMember(this.world, this, by.profile, { user: this.world.bot, status });
    by.in(this).send({ new_chat_members: [this.world.bot] });
  }

  removeBot(by: FakeUser): void {
    this.refusal = forbidden(`bot was kicked from the ${this.profile.type} chat`);
    announceMember(this.world, this, by.profile, { user: this.world.bot, status: 'kicked' });
  }

  join(user: FakeUser): void {
    this.setMember(user, 'member');
  }

  leave(user: FakeUser): void {
    this.setMember(user, 'left');
  }

  setMember({ profile }: FakeUser, status: Status, isMember = true): void {
    const member = { user: profile, status, ...(status === 'restricted' && { is_member: isMember }) };
    announceMember(this.world, this, profile, member);
  }

  addTopic(): number {
    const topic = this.nextMessageId();
    this.topics.add(topic);
    return topic;
  }

  deleteTopic(topic: number): void {
    this.topics.delete(topic);
  }

  /** Upgrades the group, which gives it a new id. */
  migrate(): FakeGroup {
    const upgraded = new FakeGroup(this.world, { title: this.profile.title });
    for (const [id, member] of this.members) upgraded.members.set(id, member);
    this.refusal = badRequest('group chat was upgraded to a supergroup chat', {
      migrate_to_chat_id: upgraded.id,
    });
    const by = [...this.members.values()][0]!.user;
    for (const [chat, notice] of [
      [this, { migrate_to_chat_id: upgraded.id }],
      [upgraded, { migrate_from_chat_id: this.id }],
    ] as const) {
      this.world.updates.push({ message: { ...chat.envelope(chat.nextMessageId(), by), ...notice } });
    }
    return upgraded;
  }
}
