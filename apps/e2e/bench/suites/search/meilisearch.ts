import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@anaquel/fixtures';
import type { Bench } from '../../bench';
import { HttpClient } from '../../measure';
import type { Engine } from './answers';
import type { Found } from './queries';

const FIELDS = ['title', 'authors', 'series', 'tags', 'description'];
/** As little as Anaquel's lists have. */
const RETURNED = 'title,authors,series,year,language';
const BOOKS_AT_ONCE = 20_000;

interface Server {
  url: string;
  stop(): Promise<unknown>;
}

async function start(folder: string): Promise<Server> {
  const address = `127.0.0.1:${await freePort()}`;
  const child = spawn('meilisearch', ['--no-analytics', '--http-addr', address, '--log-level', 'OFF'], {
    cwd: folder,
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const url = `http://${address}`;
  while (!(await fetch(`${url}/health`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`Meilisearch ended with code ${child.exitCode}.`);
    await sleep(50);
  }
  return { url, stop: () => (child.kill(), exited) };
}

async function fill({ url }: Server, bench: Bench): Promise<void> {
  const send = async (method: string, path: string, body?: unknown): Promise<{ results: unknown[] }> => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`Meilisearch refused ${path}: ${await response.text()}`);
    return (await response.json()) as { results: unknown[] };
  };
  await send('PATCH', '/indexes/books/settings', { searchableAttributes: FIELDS });
  const books = Array.from(bench.records(), (record, id) => ({ ...record, id }));
  while (books.length > 0)
    await send('POST', '/indexes/books/documents?primaryKey=id', books.splice(0, BOOKS_AT_ONCE));
  while ((await send('GET', '/tasks?statuses=enqueued,processing')).results.length > 0) await sleep(500);
  const [failure] = (await send('GET', '/tasks?statuses=failed')).results;
  if (failure) throw new Error(`Meilisearch did not index the books: ${JSON.stringify(failure)}`);
}

/** The same books in Meilisearch, with its default ranking, over HTTP. Null unless `meilisearch` is on the PATH. */
export async function meilisearch(bench: Bench): Promise<Engine | null> {
  const version = spawnSync('meilisearch', ['--version'], { encoding: 'utf8' }).stdout?.trim();
  if (!version) return null;
  const folder = await bench.cached('meilisearch', version, async (empty) => {
    const filling = await start(empty);
    await fill(filling, bench).finally(() => filling.stop());
  });
  const server = await start(folder);
  const client = new HttpClient(server.url, 'none');
  return {
    name: `${version}, over HTTP`,
    async search(text) {
      const path = `/indexes/books/search?attributesToRetrieve=${RETURNED}&q=${encodeURIComponent(text)}`;
      const { body, milliseconds } = await client.json<{ hits: Found[] }>(path);
      return { found: body.hits, unsure: body.hits.length === 0, milliseconds };
    },
    async close() {
      client.close();
      await server.stop();
    },
  };
}
