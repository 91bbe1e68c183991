import { Logger } from '@nestjs/common';

/** After the time that modules may take to finish their work, for closing the databases. */
const CLOSING_SECONDS = 2;
/** A terminal and npm both pass on one Ctrl+C. */
const ECHO_MS = 1000;

const PARENT_CHECK_MS = 1000;

/** npm passes SIGTERM to the shell that runs `start`, and Debian's shell dies without passing it on. */
function whenOrphanedByNpm(listener: () => void): void {
  if (process.env['npm_lifecycle_event'] !== 'start') return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    listener();
  }, PARENT_CHECK_MS).unref();
}

/** Stops cleanly on SIGTERM or SIGINT, but no later than the deadline or a second signal. */
export function stopOnSignal(stop: () => Promise<void>, seconds: number): void {
  const logger = new Logger('Server');
  let signalledAt: number | undefined;

  const giveUp = (): never => {
    logger.warn('Stopped before all work had ended. Accepted requests resume at the next start.');
    process.exit(1);
  };
  const onSignal = (): void => {
    if (signalledAt !== undefined) {
      if (performance.now() - signalledAt > ECHO_MS) giveUp();
      return;
    }
    signalledAt = performance.now();
    logger.log('Stopping');
    setTimeout(giveUp, (seconds + CLOSING_SECONDS) * 1000);
    stop().then(
      () => process.exit(0),
      (error: unknown) => {
        logger.error(error);
        giveUp();
      },
    );
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  whenOrphanedByNpm(() => signalledAt === undefined && onSignal());
}
