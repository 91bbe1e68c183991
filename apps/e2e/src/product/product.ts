import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { eventually, freePort, type ProgramResult, type RunningProgram, tempFolder } from '@anaquel/fixtures';
import type { FakeUser } from '../telegram/driver/fake-user';
import type { FakeTelegram } from '../telegram/fake-telegram';
import { type Environment, spawnAnaquel } from './anaquel-command';
import { ApiClient } from './api-client';

export interface ProductOptions {
  /** The built-in sample by default. */
  libraries?: string[];
  env?: Environment;
  /** A temporary folder by default. */
  dataDir?: string;
  telegram?: FakeTelegram;
  /** `webhook` also sets PUBLIC_URL to the product's own address, unless `env` has one. */
  updates?: 'polling' | 'webhook';
  admins?: (FakeUser | number)[];
  /** Whether starting waits for the bot to poll or set its webhook. It does by default. */
  connected?: boolean;
  /** Whether starting waits for the scan to end. */
  scanned?: boolean;
  /** An installed package's command, in place of this checkout's. */
  bin?: string;
}

/** The built product, run as an owner runs it. */
export class Product extends ApiClient {
  readonly dataDir: string;
  /** What the options' own variables are overridden with. */
  private changes: Environment;
  port = 0;
  private readonly scratch = tempFolder();
  private readonly servers: RunningProgram[] = [];
  private readonly commands: RunningProgram[] = [];

  constructor(private readonly options: ProductOptions = {}) {
    super();
    this.dataDir = options.dataDir ?? join(this.scratch.path, 'data');
    this.changes = { ...options.env };
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get env(): Environment {
    const { libraries, telegram, updates, admins } = this.options;
    return {
      DATA_DIR: this.dataDir,
      PORT: String(this.port),
      LIBRARY_PATH: libraries?.join(delimiter),
      TELEGRAM_BOT_TOKEN: telegram?.token,
      TELEGRAM_API_ROOT: telegram?.url,
      TELEGRAM_LOCAL_API: telegram?.local ? 'true' : undefined,
      TELEGRAM_UPDATES: updates,
      PUBLIC_URL: updates === 'webhook' ? this.url : undefined,
      ADMIN_IDS: admins?.map((admin) => (typeof admin === 'number' ? admin : admin.id)).join(),
      ...this.changes,
    };
  }

  get adminToken(): string {
    const generated = (): { adminToken: string } =>
      JSON.parse(readFileSync(join(this.dataDir, 'secrets.json'), 'utf8')) as { adminToken: string };
    return this.changes['ADMIN_TOKEN'] ?? generated().adminToken;
  }

  get pid(): number {
    return this.server.pid;
  }

  /** Of every run so far. */
  get logs(): string {
    return this.servers.map((server) => server.output).join('');
  }

  /** `env` also holds for later runs. */
  async start(env: Environment = {}): Promise<this> {
    const { telegram, connected = true, scanned, bin } = this.options;
    this.changes = { ...this.changes, ...env };
    this.port ||= Number(this.changes['PORT'] ?? (await freePort()));
    const earlierCalls = telegram?.calls.length;
    if (telegram) telegram.tunnelTo = this.url;
    this.servers.push(spawnAnaquel(['serve'], { env: this.env, bin }));

    await this.whileRunning(() => this.answers(), 'the server to answer');
    if (telegram && connected && this.env['TELEGRAM_BOT_TOKEN']) {
      await this.whileRunning(() => telegram.connectedSince(earlierCalls), 'the bot to connect');
    }
    if (scanned) await this.waitForScan();
    return this;
  }

  /** SIGTERM. Resolves with the exit code. */
  stop(): Promise<number | null> {
    return this.server.stop();
  }

  kill(): Promise<void> {
    return this.server.kill();
  }

  async restart(env?: Environment): Promise<this> {
    await this.stop();
    return this.start(env);
  }

  /** Looks in the latest run. */
  waitForLog(pattern: RegExp): Promise<RegExpExecArray> {
    return this.server.waitFor(pattern);
  }

  /** Starts another command, such as `worker`, with the same settings. */
  spawn(args: string[], env: Environment = {}): RunningProgram {
    const command = spawnAnaquel(args, { env: { ...this.env, ...env }, bin: this.options.bin });
    this.commands.push(command);
    return command;
  }

  run(args: string[], env?: Environment): Promise<ProgramResult> {
    return this.spawn(args, env).exited;
  }

  /** Ends everything that was started, and removes the temporary data folder. */
  async close(): Promise<void> {
    await Promise.all([...this.servers, ...this.commands].map((program) => program.kill()));
    this.scratch.remove();
  }

  private get server(): RunningProgram {
    const server = this.servers.at(-1);
    if (!server) throw new Error('The product has not been started.');
    return server;
  }

  private answers(): Promise<boolean> {
    return this.call('GET', '/healthz', { as: null }).then(
      ({ status }) => status === 200,
      () => false,
    );
  }

  private async whileRunning(isReady: () => boolean | Promise<boolean>, what: string): Promise<void> {
    const { server } = this;
    const inTime = await eventually(async () => !server.running || isReady(), what).catch(() => false);
    if (inTime && server.running) return;
    await server.kill();
    throw new Error(`Waited in vain for ${what}. Its output:\n${server.output}`);
  }
}

export async function startProduct(options?: ProductOptions): Promise<Product> {
  const product = new Product(options);
  try {
    return await product.start();
  } catch (error) {
    await product.close();
    throw error;
  }
}
