import type { Words } from '../parts/words';

/** A name is empty until its owner has used the bot, and after they ask to be forgotten. */
export function nameOf({ t }: Words, { id, name }: { id: number; name: string }): string {
  // Whoever signs in from the console has no Telegram account, and the id 0.
  return name || (id === 0 ? t('app:settings.owner') : String(id));
}
