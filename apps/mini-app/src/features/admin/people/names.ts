/** A name is empty until its owner has used the bot, and after they ask to be forgotten. */
export function nameOf({ id, name }: { id: number; name: string }): string {
  return name || String(id);
}
