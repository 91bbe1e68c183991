import { crash } from '../logging/source-stack';
import { messageOf } from '../owner-error';

export type ProcessReply<Answer> = { answer: Answer } | { error: string };

/** The whole of a `*.process.ts` that a `Subprocess` runs. */
export function answerRequests<Request, Answer>(handle: (request: Request) => Promise<Answer>): void {
  const reply = (message: ProcessReply<Answer>): void => void process.send?.(message);
  process.on('message', ({ request }: { request: Request }) => {
    Promise.resolve(request)
      .then(handle)
      .then(
        (answer) => reply({ answer }),
        (error: unknown) => reply({ error: messageOf(error) }),
      );
  });
  process.on('uncaughtException', crash);
  // A plain exit would wait for any read that hangs in a mount.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl+C reaches the whole process group, and the server may still want its answer.
  process.on('SIGINT', () => {});
}
