import type { FollowKind } from '@anaquel/contracts';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('follows')
export class FollowRow {
  @PrimaryGeneratedColumn({ type: 'integer' })
  id!: number;

  @Column('integer')
  readerId!: number;

  @Column('text')
  kind!: FollowKind;

  /** An author's or a series' id, or the words of a search. */
  @Column('text')
  target!: string;

  @Column('text')
  name!: string;
}
