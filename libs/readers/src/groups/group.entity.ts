import type { Scope } from '@anaquel/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('reader_groups')
export class Group {
  @PrimaryColumn('integer')
  id!: number;

  @Column('text')
  title!: string;

  @Column('boolean')
  allowed!: boolean;

  @Column('simple-json')
  scope!: Scope;

  @Column('text', { nullable: true })
  language!: string | null;

  @Column('boolean')
  filesAllowed!: boolean;

  @Column('boolean')
  membersAreReaders!: boolean;

  /** For those whom this group lets in. */
  @Column('integer', { nullable: true })
  dailyQuota!: number | null;

  /** Telegram tells only a group's admins who joins and leaves. */
  @Column('boolean')
  botIsAdmin!: boolean;
}
