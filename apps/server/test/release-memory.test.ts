import { getHeapSpaceStatistics } from 'node:v8';
import { expect, it } from 'vitest';
import { releaseMemoryWhenIdle } from '../src/lifecycle/release-memory';

const heapMb = () =>
  getHeapSpaceStatistics().reduce((sum, space) => sum + space.physical_space_size, 0) / 1e6;

it('gives back what each burst of work took', async () => {
  releaseMemoryWhenIdle(200);
  for (let burst = 0; burst < 3; burst++) {
    const work = Array.from({ length: 2_000_000 }, (_, index) => ({ index }));
    const busy = heapMb();
    work.length = 0;
    await expect.poll(heapMb, { interval: 500 }).toBeLessThan(busy - 50);
  }
});
