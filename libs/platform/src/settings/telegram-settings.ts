import { z } from 'zod';
import { flag, httpUrl, wholeNumber } from './value-types';

export const TELEGRAM_CLOUD_API = 'https://api.telegram.org';

export const telegramSettings = {
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(/^\d+:[\w-]+$/, 'must be the whole token from @BotFather: digits, a colon, then letters')
    .optional(),
  TELEGRAM_UPDATES: z.enum(['webhook', 'polling'], 'must be webhook or polling').optional(),
  TELEGRAM_API_ROOT: httpUrl.default(TELEGRAM_CLOUD_API),
  TELEGRAM_PROXY: z
    .url({
      protocol: /^(https?|socks5h?)$/,
      hostname: /./,
      error:
        'must be an http://, https:// or socks5:// address, with any @, / or # in its password percent-encoded',
    })
    .optional(),
  TELEGRAM_LOCAL_API: flag.default(false),
  /** How long the library must be quiet before followers are told of new books. */
  FOLLOW_QUIET_SECONDS: wholeNumber(0, 3600).default(30),
};
