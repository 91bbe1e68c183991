import type { Role, Scope } from '@anaquel/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('readers')
export class Reader {
  @PrimaryColumn('integer')
  id!: number;

  @Column('text')
  name!: string;

  @Column('text', { nullable: true })
  username!: string | null;

  @Column('text', { nullable: true })
  telegramLanguage!: string | null;

  @Column('text', { nullable: true })
  language!: string | null;

  @Column('text', { nullable: true })
  preferredFormat!: string | null;

  @Column('simple-json')
  readingLanguages!: string[];

  @Column('text')
  role!: Role;

  /** Their own. Null leaves it to their group, and so does a null quota: see `Readers.limitsOf`. */
  @Column('simple-json', { nullable: true })
  scope!: Scope | null;

  @Column('integer', { nullable: true })
  dailyQuota!: number | null;

  @Column('boolean')
  mayAddBooks!: boolean;

  /** The group that last let them in. It stays when they leave, so that leaving lifts no limit. */
  @Column('integer', { name: 'cardGroupId', nullable: true })
  groupId!: number | null;

  /** When Telegram last said that they are in that group; null once they may have left. */
  @Column('integer', { name: 'cardCheckedAt', nullable: true })
  memberAt!: number | null;

  @Column('text', { nullable: true })
  request!: 'pending' | 'declined' | null;

  /** How often they were signed out everywhere. Each time ends the links made in Telegram before it. */
  @Column('integer')
  signOuts!: number;

  @Column('integer')
  createdAt!: number;
}
