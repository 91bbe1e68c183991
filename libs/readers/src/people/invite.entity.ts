import type { Scope } from '@anaquel/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('invites')
export class Invite {
  /** The code in the link. */
  @PrimaryColumn('text')
  id!: string;

  @Column('integer')
  uses!: number;

  @Column('integer')
  maxUses!: number;

  @Column('integer')
  expiresAt!: number;

  @Column('simple-json')
  scope!: Scope;

  @Column('integer', { nullable: true })
  dailyQuota!: number | null;
}
