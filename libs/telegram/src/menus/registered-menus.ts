import { createHash } from 'node:crypto';
import { BotIdentity, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Repository } from 'typeorm';
import { RegisteredMenu } from './registered-menu.entity';

export const ALL_CHATS = 0;

/** Remembers what Telegram has been told, so that a restart repeats none of it. */
@Injectable()
export class RegisteredMenus {
  private readonly rows: Repository<RegisteredMenu>;
  private readonly botId: number;

  constructor(state: StateDatabase, identity: BotIdentity) {
    this.rows = state.repository(RegisteredMenu);
    this.botId = identity.id ?? 0;
  }

  /** Calls `apply` unless `wanted` is what was last applied. Null is Telegram's own default. */
  async ensure(
    chatId: number,
    name: string,
    wanted: object | null,
    apply: () => Promise<unknown>,
  ): Promise<void> {
    const key = { botId: this.botId, chatId, name };
    const digest = wanted
      ? createHash('sha256').update(JSON.stringify(wanted)).digest('base64url')
      : undefined;
    if (digest === (await this.rows.findOneBy(key))?.digest) return;
    await apply();
    if (digest) await this.rows.upsert({ ...key, digest }, ['botId', 'chatId', 'name']);
    else await this.rows.delete(key);
  }

  async chatsWithOwnMenu(): Promise<number[]> {
    const rows = await this.rows.findBy({ botId: this.botId });
    return [...new Set(rows.map(({ chatId }) => chatId))].filter((chatId) => chatId !== ALL_CHATS);
  }
}
