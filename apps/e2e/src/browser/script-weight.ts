import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { until } from './until';

/** Gzipped bytes of the scripts that the page had asked for when it first painted any content. */
export async function scriptBytesBeforePaint(page: Page): Promise<number> {
  await until(page, "performance.getEntriesByName('first-contentful-paint').length > 0");
  const urls = await page.evaluate<string[]>(`
    performance.getEntriesByType('resource')
      .filter(({ startTime }) => startTime < performance.getEntriesByName('first-contentful-paint')[0].startTime)
      .map(({ name }) => name)`);
  let bytes = 0;
  for (const url of new Set(urls.filter((name) => name.endsWith('.js')))) {
    bytes += gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
  }
  return bytes;
}
