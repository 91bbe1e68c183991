import type { LedgerEntry, Page } from '@anaquel/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bookOf, bytesOf, eachDriver, sha256, Stage } from './stage';

/** The full run is `FAULT_RUN_REQUESTS=1000`. */
const REQUESTS = Number(process.env['FAULT_RUN_REQUESTS'] ?? 120);
const SEED = Number(process.env['FAULT_RUN_SEED'] ?? 5);
const PATIENCE_MS = 100_000 + REQUESTS * 500;
/** A kill cuts off a send that Telegram has just answered, too, if the answer is still unrecorded. */
const UNRECORDED_MS = 1000;

const titles = Array.from({ length: Math.min(100, Math.ceil(REQUESTS / 4)) }, (_, index) => `Book ${index}`);
const sizeOf = (title: string) => 1000 + titles.indexOf(title) * 9973;

eachDriver(`${REQUESTS} requests through faults and kills`, (driver) => {
  const stage = new Stage(
    titles.map((title) => bookOf(title, sizeOf(title))),
    { driver, env: { UPLOAD_CONCURRENCY: '1' } },
  );

  it('lose nothing, and repeat only sends that were cut off', { timeout: 2 * PATIENCE_MS }, async () => {
    const { telegram, product } = stage;
    const readers = Array.from({ length: REQUESTS / 5 }, () => telegram.user());
    const fiveTitles = fc.shuffledSubarray(titles, { minLength: 5, maxLength: 5 });
    const wishes = fc
      .sample(fc.noBias(fiveTitles), { seed: SEED, numRuns: readers.length })
      .flatMap((chosen, index) => chosen.map((title) => ({ reader: readers[index]!, title })));

    const method = 'sendDocument';
    telegram.inject({ method, probability: 0.02, retryAfter: 1 });
    telegram.inject({ method, probability: 0.04, status: 502, html: true });
    telegram.inject({ method, probability: 0.03, drop: 'before' });
    telegram.inject({ method, probability: 0.03, drop: 'after' });
    telegram.inject({ method, probability: 0.5, delayMs: 150 });

    const kills: { from: number; to: number }[] = [];
    async function kill(program: { kill(): Promise<unknown> }) {
      const from = performance.now() - UNRECORDED_MS;
      await program.kill();
      kills.push({ from, to: performance.now() + UNRECORDED_MS / 4 });
    }
    const startWorker = () => product.spawn(['worker'], { UPLOAD_CONCURRENCY: '2' });
    let worker = driver === 'bullmq' ? startWorker() : undefined;
    const blows: (() => unknown)[] = [
      () => kill(product).then(() => product.start()),
      () => telegram.forgetFileIds(),
    ];
    if (worker) {
      blows.push(
        () => kill(worker!).then(() => (worker = startWorker())),
        // Redis sends nothing itself, so its death excuses no duplicate.
        () => stage.redis.kill().then(() => stage.redis.start()),
      );
    }

    const rounds = blows.length * Math.ceil(REQUESTS / 300);
    const perRound = Math.ceil(REQUESTS / rounds);
    for (let round = 0; round < rounds; round++) {
      const sentBefore = telegram.documents.length;
      for (const { reader, title } of wishes.slice(round * perRound, (round + 1) * perRound)) {
        await stage.ask(reader, title);
      }
      await expect.poll(() => telegram.documents.length).toBeGreaterThan(sentBefore + perRound / 4);
      await blows[round % blows.length]!();
    }
    await expect
      .poll(() => stage.queue(), { timeout: PATIENCE_MS })
      .toMatchObject({ waiting: 0, sending: 0, notices: 0 });

    const tally = { duplicates: 0, droppedAnswers: 0, uploads: 0 };
    for (const { reader, title } of wishes) {
      const copies = stage.received(reader).filter(({ caption }) => caption.split('\n')[0] === title);
      const took = stage
        .sends(reader)
        .filter(({ params, result }) => result && params.caption === copies[0]?.caption);
      const cutOff = took.filter(
        ({ status, at }) => status === 0 || kills.some(({ from, to }) => at >= from && at <= to),
      );
      expect(new Set(copies.map((copy) => copy.sha256))).toEqual(
        new Set([sha256(bytesOf(title, sizeOf(title)))]),
      );
      expect(copies.length, `copies of ${title} for ${reader.id}`).toBeLessThanOrEqual(1 + cutOff.length);
      tally.duplicates += copies.length - 1;
      tally.droppedAnswers += took.filter(({ status }) => status === 0).length;
      tally.uploads += copies.filter(({ uploaded }) => uploaded).length;
    }
    expect((await product.get<Page<LedgerEntry>>('/api/admin/deliveries?status=failed')).items).toEqual([]);
    expect((await stage.queue()).totals).toMatchObject({ sent: wishes.length, failed: 0 });
    expect(product.logs + (worker?.output ?? '')).not.toContain(telegram.token.split(':')[1]);
    console.info({ driver, requests: wishes.length, blows: rounds, ...tally });
  });
});
