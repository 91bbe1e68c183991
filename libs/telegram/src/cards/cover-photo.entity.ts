import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A cover that Telegram already holds. A `file_id` works only for the bot that got it. */
@Entity('cover_photos')
export class CoverPhoto {
  @PrimaryColumn('integer')
  botId!: number;

  @PrimaryColumn('text')
  bookId!: string;

  /** The book's version when its cover was uploaded. */
  @Column('text')
  version!: string;

  @Column('text')
  fileId!: string;
}
