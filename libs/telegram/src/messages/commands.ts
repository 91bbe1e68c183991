const COMMAND = /^\/(\w+)(?:@(\w+))?(?:\s+(.*))?$/s;

export interface TypedCommand {
  /** In lower case: phones capitalize what people type. */
  name: string;
  /** The bot that it names, if any. */
  addressee: string | undefined;
  argument: string;
}

export function parseCommand(text: string): TypedCommand | null {
  const [, name, addressee, argument = ''] = COMMAND.exec(text) ?? [];
  return name ? { name: name.toLowerCase(), addressee, argument: argument.trim() } : null;
}
