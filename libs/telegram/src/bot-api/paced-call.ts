import type { FloodPacer } from '@anaquel/delivery';
import { classifyFailure } from './classify-failure';

const MAX_TRIES = 4;
/** An answer that comes later than this is of no use to its reader. */
const MAX_WAIT_SECONDS = 60;

/** Makes a call that writes in a chat when the pacer allows, and again after a short `retry_after`. */
export async function pacedCall<Result>(
  pacer: FloodPacer,
  chatId: number,
  call: () => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    await pacer.reply(chatId);
    try {
      return await call();
    } catch (error) {
      const failure = classifyFailure(error);
      if (failure.kind !== 'flood') throw error;
      pacer.hold(chatId, failure.retryAfter);
      if (tries === MAX_TRIES || failure.retryAfter > MAX_WAIT_SECONDS) throw error;
    }
  }
}
