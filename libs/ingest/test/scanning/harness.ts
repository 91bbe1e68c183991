import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { Catalog, catalogSchema, CoversModule } from '@anaquel/catalog';
import { type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import { tempFolder } from '@anaquel/fixtures';
import { parseSettings, PlatformModule } from '@anaquel/platform';
import { type INestApplicationContext, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { onTestFinished } from 'vitest';
import { Arrivals, IngestEvents, IngestModule, ingestSchema, ScanJournal, Scans } from '../../src';

@Module({})
class TestModule {}

export const numbered = (count: number, from = 1) =>
  Array.from({ length: count }, (_, index) => ({ title: `Book ${from + index}` }));

/** The ingest module with its real thread and databases, in a temporary folder that ends with the test. */
export class Ingest {
  readonly folder = tempFolder();
  heard: [event: string, value: any][] = [];
  private app?: INestApplicationContext;
  private roots: string[] = [];

  constructor() {
    onTestFinished(async () => {
      await this.stop();
      this.folder.remove();
    });
  }

  path(...names: string[]) {
    return join(this.folder.path, ...names);
  }

  write(files: Record<string, string | Buffer>) {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), contents);
    }
  }

  move(from: string, to: string) {
    mkdirSync(dirname(this.path(to)), { recursive: true });
    renameSync(this.path(from), this.path(to));
  }

  /** Starts again, on the same libraries unless others are named, and scans. */
  async start(roots = this.roots, env: Record<string, string> = {}) {
    await this.open(roots, env);
    await this.scan();
    return this;
  }

  async open(roots = this.roots, env: Record<string, string> = {}) {
    await this.stop();
    this.roots = roots;
    const LIBRARY_PATH = roots.map((root) => this.path(root)).join(delimiter);
    const settings = parseSettings({ DATA_DIR: this.path('data'), LIBRARY_PATH, ...env });
    const imports = [
      PlatformModule.forRoot(settings, [catalogSchema, ingestSchema]),
      IngestModule,
      CoversModule,
    ];
    this.app = await NestFactory.createApplicationContext(
      { module: TestModule, imports },
      { logger: false, abortOnError: false },
    );
    for (const event of ['offline', 'online', 'arrived', 'tagsRenamed'] as const) {
      this.get(IngestEvents).on(event, (value: unknown) => this.heard.push([event, value]));
    }
  }

  async stop() {
    await this.app?.close();
    this.app = undefined;
  }

  async loseCatalog() {
    await this.stop();
    for (const suffix of ['', '-wal', '-shm'])
      rmSync(this.path('data', `catalog.db${suffix}`), { force: true });
  }

  get<Service>(service: Type<Service>): Service {
    return this.app!.get(service);
  }

  scan() {
    return this.get(Scans).request();
  }

  get libraries() {
    return this.get(Scans).libraries();
  }

  get library() {
    return this.libraries[0]!;
  }

  get books() {
    const catalog = this.get(Catalog);
    const books = [];
    let cursor: string | undefined;
    do {
      const page = catalog.books(WHOLE_CATALOG, { limit: 100, cursor });
      books.push(...page.items.map(({ id }) => catalog.book(WHOLE_CATALOG, id)!));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    return books;
  }

  get titles() {
    return this.books.map(({ title }) => title).sort();
  }

  titlesFor(limits: Partial<Scope>) {
    const { items } = this.get(Catalog).books({ ...WHOLE_CATALOG, ...limits }, { limit: 100 });
    return items.map(({ title }) => title).sort();
  }

  get ids() {
    return Object.fromEntries(this.books.map(({ title, id }) => [title, id]));
  }

  book(title: string) {
    return this.books.find((book) => book.title === title)!;
  }

  /** Causes by path. */
  get problems() {
    const { items } = this.get(ScanJournal).problems(this.library.id, { limit: 100 });
    return Object.fromEntries(items.map(({ path, cause }) => [path, cause]));
  }

  get arrivals() {
    const titles = new Map(this.books.map(({ id, title }) => [id, title]));
    return this.get(Arrivals)
      .after(0, 10_000)
      .map(({ bookId }) => titles.get(bookId));
  }

  events(name: string) {
    return this.heard.filter(([event]) => event === name).map(([, value]) => value);
  }
}
