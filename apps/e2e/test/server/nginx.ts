import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request, type RequestOptions } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { eventually, freePort, makeCertificate, RunningProgram, tempFolder } from '@anaquel/fixtures';

const MANUAL = join(import.meta.dirname, '../../../../docs/deploy.md');
const USUAL_ADDRESS = '127.0.0.1:3000';
const SPOOLS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

export function manualsLines(): string {
  const lines = /^```nginx\n(.*?)^```/ms.exec(readFileSync(MANUAL, 'utf8'))?.[1];
  if (!lines?.includes(USUAL_ADDRESS))
    throw new Error(`docs/deploy.md has no nginx block for ${USUAL_ADDRESS}.`);
  return lines;
}

/** Real nginx with HTTPS, and the manual's lines leading to this port. */
export async function startNginx(appPort: number) {
  const folder = tempFolder();
  const port = await freePort();
  const { key, cert } = makeCertificate(folder.path);
  // As one process, it leaves no worker behind when it is killed.
  writeFileSync(
    join(folder.path, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr;
    events {}
    http {
      access_log off;
      ${SPOOLS.map((name) => `${name}_temp_path ${name};`).join(' ')}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate ${cert};
        ssl_certificate_key ${key};
        ${manualsLines().replace(USUAL_ADDRESS, `127.0.0.1:${appPort}`)}
      }
    }`,
  );
  const program = new RunningProgram('nginx', ['-p', folder.path, '-c', 'nginx.conf', '-e', 'stderr']);
  const address = { host: '127.0.0.1', port, servername: 'localhost', ca: readFileSync(cert) };

  async function call(path: string, { body, ...options }: RequestOptions & { body?: Buffer | string } = {}) {
    const sent = request({ ...address, path, ...options }).end(body);
    const [answer] = (await once(sent, 'response')) as [IncomingMessage];
    return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
  }

  await eventually(() => !program.running || call('/healthz').catch(() => false), 'nginx to answer');
  if (!program.running) throw new Error(program.output);
  return {
    call,
    async stop() {
      await program.kill();
      folder.remove();
    },
  };
}
