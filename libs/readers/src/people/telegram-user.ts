import { z } from 'zod';

export const telegramUserSchema = z.object({
  id: z.int().positive(),
  first_name: z.string().default(''),
  last_name: z.string().optional(),
  username: z.string().optional(),
  language_code: z.string().optional(),
  is_bot: z.boolean().optional(),
});

/** A person as Telegram describes them, in an update or in initData. */
export type TelegramUser = z.infer<typeof telegramUserSchema>;

export function fullName(user: TelegramUser): string {
  return user.last_name ? `${user.first_name} ${user.last_name}` : user.first_name;
}
