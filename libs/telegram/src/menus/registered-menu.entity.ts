import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What Telegram was last told about a list of commands or a menu button. */
@Entity('registered_menus')
export class RegisteredMenu {
  @PrimaryColumn('integer')
  botId!: number;

  /** 0 for what applies to all chats. */
  @PrimaryColumn('integer')
  chatId!: number;

  @PrimaryColumn('text')
  name!: string;

  @Column('text')
  digest!: string;
}
