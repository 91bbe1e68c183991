import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type Environment, type Product, runAnaquel, spawnAnaquel, startProduct } from '../../src';

describe("a newcomer's mistakes", () => {
  const folder = tempFolder();
  let running: Product;
  beforeAll(async () => void (running = await startProduct()));
  afterAll(async () => {
    await running.close();
    folder.remove();
  });

  it.each<[string, string[], () => Environment, RegExp]>([
    ['a port in use', [], () => ({ PORT: String(running.port) }), /^Port \d+ is in use/],
    ['a second server', [], () => ({ DATA_DIR: running.dataDir }), /^Another Anaquel/],
    [
      "another machine's address",
      [],
      () => ({ HOST: '192.0.2.1' }),
      /^HOST .* not an address of this machine/,
    ],
    ['a mistyped command', ['docter'], () => ({}), /^"docter" is neither a command \(.*doctor/],
    ['a mistyped option', ['--prot'], () => ({}), /unknown option/],
    ['a wrong path', ['/no/such/library'], () => ({}), /\/no\/such\/library/],
    [
      'a data folder that cannot be',
      [],
      () => ({ DATA_DIR: join(running.dataDir, 'lock/x') }),
      /set DATA_DIR/,
    ],
    ['a bad setting', [], () => ({ TRUST_PROXY: 'yes' }), /^TRUST_PROXY must/],
  ])('names %s, with no stack trace', async (_, args, env, message) => {
    const { code, output } = await runAnaquel(args, { env: { PORT: '0', ...env() } });
    expect(output).toMatch(message);
    expect(output).not.toMatch(/\sat .*:\d+/);
    expect(code).toBe(1);
  });

  it('finds an unquoted, relative path from where `npm start` was typed', async () => {
    mkdirSync(join(folder.path, 'My Books'));
    const port = await freePort();
    const env = {
      PORT: String(port),
      ADMIN_TOKEN: 'the-owners-token',
      npm_lifecycle_event: 'start',
      INIT_CWD: folder.path,
    };
    const server = spawnAnaquel(['My', 'Books'], { env });
    onTestFinished(() => server.kill());
    await server.waitFor(/Listening/);
    const status = await fetch(`http://127.0.0.1:${port}/api/admin/status`, {
      headers: { authorization: 'Bearer the-owners-token' },
    });
    expect(await status.json()).toMatchObject({ libraries: [{ name: 'My Books' }] });
  });

  it.each(['utf8', 'utf16le'] as const)('reads a .env saved on Windows as %s', async (encoding) => {
    writeFileSync(
      join(folder.path, '.env'),
      '\uFEFFHOST=\r\n  \r\n# note\r\nexport PORT = "eighty" # web\r\n',
      encoding,
    );
    expect((await runAnaquel([], { cwd: folder.path })).output).toMatch(/^PORT must be a whole number/);
  });

  it('keeps a # inside a value in .env, and drops a comment after it', async () => {
    const [port, token] = [await freePort(), 'k7#Qw3vTz9pLm2x8Rb4'];
    writeFileSync(join(folder.path, '.env'), `PORT=${port} # web\nADMIN_TOKEN=${token} # mine\n`);
    const server = spawnAnaquel([], { cwd: folder.path });
    onTestFinished(() => server.kill());
    await server.waitFor(/Listening/);
    const statusWith = async (given: string) =>
      (await fetch(`http://127.0.0.1:${port}/api/me`, { headers: { authorization: `Bearer ${given}` } }))
        .status;
    expect([await statusWith('k7'), await statusWith(token)]).toEqual([401, 200]);
  });

  it('answers --help and --version whatever the settings', async () => {
    const env = { PORT: 'eighty' };
    expect((await runAnaquel(['--help'], { env })).stdout).toMatch(/doctor[^]*backup[^]*restore/);
    expect((await runAnaquel(['--version'], { env })).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  });
});
