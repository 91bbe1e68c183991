import { createHash } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { ApiError, tooManyRequests } from '../api-error';
import type { Call } from '../types';

/** Which calls to disturb, and how. A delay can be combined with a failure. */
export interface Fault {
  method?: string | string[];
  chatId?: number;
  when?: (call: Call) => boolean;
  /** Once by default; without end when there is a `probability`. */
  times?: number;
  /** Drawn from a fixed sequence, so that a run can be repeated. */
  probability?: number;

  delayMs?: number;
  /** The call waits until this settles. */
  hold?: Promise<unknown>;
  /** Answers 429. */
  retryAfter?: number;
  status?: number;
  /** The whole text, with its "Bad Request: " or "Forbidden: ". */
  description?: string;
  /** Answers with a proxy's page in place of JSON. */
  html?: boolean;
  /** Cuts the connection before the call takes effect, or after. */
  drop?: 'before' | 'after';
}

export function errorOf({ retryAfter, status, description, html }: Fault): ApiError | undefined {
  if (retryAfter !== undefined) return tooManyRequests(retryAfter);
  if (!status) return undefined;
  const text = description ?? STATUS_CODES[status] ?? 'Error';
  return new ApiError(status, text, undefined, html ? `<html><h1>${status} ${text}</h1></html>` : undefined);
}

export class Faults {
  private readonly timesLeft = new Map<Fault, number>();
  private draws = 0;

  /** Returns the function that takes it back. */
  add(fault: Fault): () => void {
    const own = { ...fault };
    this.timesLeft.set(own, fault.times ?? (fault.probability === undefined ? 1 : Infinity));
    return () => void this.timesLeft.delete(own);
  }

  /** The oldest fault that applies to the call. */
  take(call: Call): Fault | undefined {
    for (const [fault, left] of this.timesLeft) {
      if (left > 0 && this.applies(fault, call)) {
        this.timesLeft.set(fault, left - 1);
        return fault;
      }
    }
    return undefined;
  }

  private applies({ method, chatId, when, probability }: Fault, call: Call): boolean {
    return (
      (method === undefined || [method].flat().includes(call.method)) &&
      (chatId === undefined || chatId === call.chatId) &&
      (when?.(call) ?? true) &&
      (probability === undefined || this.draw() < probability)
    );
  }

  private draw(): number {
    return createHash('sha256').update(String(this.draws++)).digest().readUInt32BE() / 2 ** 32;
  }
}
