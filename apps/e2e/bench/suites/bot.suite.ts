import { eventually } from '@anaquel/fixtures';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { printTable, processUsage, type TableRow, timingRow } from '../measure';
import { mixedQueries } from './search/queries';

/** Enough that no reader meets a rate limit, or their chat's flood limit. */
const READERS = 1000;
const QUERIES_PER_KIND = 170;
const WARM_UP = 300;
const SAMPLES = 1000;
const BURST_PER_READER = 10;
const BURST_PATIENCE_MS = 300_000;

type Updates = 'webhook' | 'polling';

interface Stage {
  telegram: FakeTelegram;
  product: Product;
  readers: FakeUser[];
  queries: string[];
}

/** From an update's leaving Telegram to the arrival there of the answer, one at a time. Null skips a turn. */
async function timeAnswers(
  { telegram, readers, queries }: Stage,
  answer: RegExp,
  act: (reader: FakeUser, query: string) => Promise<unknown> | null,
): Promise<number[]> {
  const samples: number[] = [];
  let answeredAt = 0;
  const stopListening = telegram.onCall(
    ({ method, at }) => (answeredAt = answer.test(method) ? at : answeredAt),
  );
  for (let turn = 0; turn < WARM_UP + SAMPLES; turn++) {
    const startedAt = performance.now();
    const acting = act(readers[turn % readers.length]!, queries[turn % queries.length]!);
    await acting;
    if (acting && turn >= WARM_UP) samples.push(answeredAt - startedAt);
  }
  stopListening();
  return samples;
}

function tapOnResults(reader: FakeUser, label: RegExp): Promise<unknown> | null {
  const results = reader.chat.messages.findLast(({ text }) => text.startsWith('Results'));
  return results?.labels.some((shown) => label.test(shown)) ? reader.tap(label, results) : null;
}

async function timeJourneys(stage: Stage): Promise<Record<string, number[]>> {
  return {
    search: await timeAnswers(stage, /send(Message|Photo)/, (reader, query) => reader.ask(query)),
    'book card': await timeAnswers(stage, /send(Message|Photo)/, (reader) => tapOnResults(reader, /^1$/)),
    'next page': await timeAnswers(stage, /editMessageText/, (reader) => tapOnResults(reader, /^Next/)),
    'sort or filter': await timeAnswers(stage, /editMessageReplyMarkup/, (reader) =>
      tapOnResults(reader, /Sort or/),
    ),
    subjects: await timeAnswers(stage, /sendMessage/, (reader) => reader.ask('/subjects')),
    'best known': await timeAnswers(stage, /sendMessage/, (reader) => reader.tapData('l:b:0:')),
    'inline query': await timeAnswers(stage, /answerInlineQuery/, (reader, query) => reader.inline(query)),
  };
}

async function burst({ telegram, product, readers, queries }: Stage): Promise<Record<string, number>> {
  const updates = readers.length * BURST_PER_READER;
  const before = processUsage(product.pid);
  let answered = 0;
  let rssMb = before.rssMb;
  const stopListening = telegram.onCall(
    ({ method }) => (answered += Number(/send(Message|Photo)/.test(method))),
  );
  const startedAt = performance.now();
  for (let index = 0; index < updates; index++)
    readers[index % readers.length]!.say(queries[index % queries.length]!);
  const isOver = (): boolean => {
    rssMb = Math.max(rssMb, processUsage(product.pid).rssMb);
    return answered >= updates;
  };
  await eventually(isOver, 'every update to be answered', BURST_PATIENCE_MS);
  const seconds = (performance.now() - startedAt) / 1000;
  stopListening();
  const cpuMs = (processUsage(product.pid).cpuSeconds - before.cpuSeconds) * 1000;
  return {
    updates,
    answered,
    seconds,
    'CPU ms each': cpuMs / updates,
    'MB before': before.rssMb,
    'peak MB': rssMb,
  };
}

async function onStage(
  bench: Bench,
  updates: Updates,
  measure: (stage: Stage) => Promise<void>,
): Promise<void> {
  const queries = mixedQueries(bench, QUERIES_PER_KIND).map(({ text }) => text);
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    telegram,
    updates,
    // Telegram's own limit of 30 messages a second would be all that was measured.
    env: { ACCESS: 'public', TELEGRAM_MESSAGES_PER_SECOND: '100000' },
    scanned: true,
  });
  try {
    const readers = Array.from({ length: READERS }, () => telegram.user());
    for (const reader of readers) await reader.ask('/start');
    await measure({ telegram, product, readers, queries });
  } finally {
    await product.close();
    await telegram.close();
  }
}

export async function run(bench: Bench): Promise<void> {
  const latencies: TableRow[] = [];
  const bursts: TableRow[] = [];
  for (const updates of ['webhook', 'polling'] as const) {
    await onStage(bench, updates, async (stage) => {
      for (const [update, samples] of Object.entries(await timeJourneys(stage))) {
        latencies.push({ by: updates, ...timingRow(update, samples) });
      }
      bursts.push({ by: updates, ...(await burst(stage)) });
    });
  }
  printTable('Update to answer (target: p99 ≤ 10 ms)', latencies);
  printTable(`A burst from ${READERS} chats (target: all answered, ≤ 400 MB)`, bursts);
}
