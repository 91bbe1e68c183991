import { createHmac } from 'node:crypto';
import { Problem, sameSecret, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { type TelegramUser, telegramUserSchema } from '../people/telegram-user';
import { authorization, type Credential } from './credential';

const LIFETIME_MS = 86_400_000;

interface Launch {
  user: TelegramUser;
  signedAt: number;
}

/** Checked here because @tma.js/init-data-node does not compare the hash in constant time. */
function verifiedLaunch(initData: string, botToken: string): Launch | undefined {
  const fields = new URLSearchParams(initData);
  const given = fields.get('hash') ?? '';
  fields.delete('hash');
  const lines = [...fields].map(([key, value]) => `${key}=${value}`).sort();
  const key = createHmac('sha256', 'WebAppData').update(botToken).digest();
  if (!sameSecret(given, createHmac('sha256', key).update(lines.join('\n')).digest('hex'))) return;
  const user = telegramUserSchema.safeParse(JSON.parse(fields.get('user') ?? 'null')).data;
  return user && { user, signedAt: Number(fields.get('auth_date')) * 1000 };
}

/** `Authorization: tma <initData>`, which Telegram signs when it opens the Mini App. */
@Injectable()
export class InitDataCredential implements Credential {
  private readonly verified = new LRUCache<string, Launch>({ max: 2000 });

  constructor(private readonly settings: Settings) {}

  identify(request: FastifyRequest): TelegramUser | null | undefined {
    const initData = authorization(request, 'tma');
    if (initData === undefined) return undefined;
    const launch = this.verified.get(initData) ?? this.verify(initData);
    return Date.now() - launch.signedAt < LIFETIME_MS ? launch.user : null;
  }

  private verify(initData: string): Launch {
    const botToken = this.settings.TELEGRAM_BOT_TOKEN;
    const launch = botToken && verifiedLaunch(initData, botToken);
    if (!launch) {
      throw new Problem(401, 'invalid-credential', "This initData was not signed for this library's bot.", {
        'www-authenticate': 'tma',
      });
    }
    this.verified.set(initData, launch);
    return launch;
  }
}
