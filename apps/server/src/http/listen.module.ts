import type { AddressInfo } from 'node:net';
import { OwnerError, ServerAddress, Settings } from '@anaquel/platform';
import { Global, Module, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';

function explain({ code, syscall }: NodeJS.ErrnoException, { HOST, PORT }: Settings): string | undefined {
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') return undefined;
  if (code === 'EADDRINUSE')
    return `Port ${PORT} is in use. Stop the program that has it, or set another PORT.`;
  if (code === 'EACCES') return `This user may not open port ${PORT}. Set a PORT above 1023.`;
  return `HOST (${HOST}) is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 for all of them.`;
}

/**
 * Opens the port. Nest runs a global module's hooks first, so every feature's `onApplicationBootstrap`
 * finds it open, and a server that cannot have its port sends nothing.
 */
@Global()
@Module({})
export class ListenModule implements OnApplicationBootstrap {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly address: ServerAddress,
    private readonly settings: Settings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    try {
      await fastify.listen({ port: this.settings.PORT, host: this.settings.HOST });
    } catch (error) {
      const explanation = explain(error as NodeJS.ErrnoException, this.settings);
      throw explanation ? new OwnerError(explanation) : error;
    }
    this.address.port = (fastify.server.address() as AddressInfo).port;
  }
}
