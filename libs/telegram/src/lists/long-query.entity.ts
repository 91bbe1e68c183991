import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A search too long to travel in its own paging buttons. */
@Entity('long_queries')
export class LongQuery {
  @PrimaryGeneratedColumn({ type: 'integer' })
  id!: number;

  @Column('integer')
  readerId!: number;

  @Column('integer')
  chatId!: number;

  @Column('text')
  text!: string;
}
