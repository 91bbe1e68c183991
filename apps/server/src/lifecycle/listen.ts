import type { AddressInfo } from 'node:net';
import { OwnerError, type Settings } from '@anaquel/platform';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';

function explain({ code, syscall }: NodeJS.ErrnoException, { HOST, PORT }: Settings): string | undefined {
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') return undefined;
  if (code === 'EADDRINUSE')
    return `Port ${PORT} is in use. Stop the program that has it, or set another PORT.`;
  if (code === 'EACCES') return `This user may not open port ${PORT}. Set a PORT above 1023.`;
  return `HOST (${HOST}) is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 for all of them.`;
}

/** Resolves with the port. */
export async function listen(app: NestFastifyApplication, settings: Settings): Promise<number> {
  try {
    await app.listen(settings.PORT, settings.HOST);
  } catch (error) {
    const explanation = explain(error as NodeJS.ErrnoException, settings);
    throw explanation ? new OwnerError(explanation) : error;
  }
  return (app.getHttpServer().address() as AddressInfo).port;
}
