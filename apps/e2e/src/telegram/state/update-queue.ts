import { randomInt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Update } from '../types';

const ONLY_ON_REQUEST = ['chat_member', 'message_reaction', 'message_reaction_count'];

export function kindOf(update: object): string {
  return Object.keys(update).find((key) => key !== 'update_id') ?? '';
}

/** The updates that the bot has not acknowledged yet. */
export class UpdateQueue extends EventEmitter<{ update: [Update] }> {
  readonly pending = new Set<Update>();
  allowed: string[] = [];
  private nextId = randomInt(1e8, 9e8);

  /** An update of a kind that the bot did not ask for is lost. */
  push(content: Record<string, unknown>): Update {
    const update = { update_id: this.nextId++, ...content };
    const kind = kindOf(update);
    if (this.allowed.length > 0 ? this.allowed.includes(kind) : !ONLY_ON_REQUEST.includes(kind)) {
      this.pending.add(update);
      this.emit('update', update);
    }
    return update;
  }
}
