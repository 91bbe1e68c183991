import { findChromium } from '@anaquel/fixtures';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Product } from '../../src';
import { launchChromium, Visitor } from '../../src/browser';

export const noChromium = !findChromium();

/** One Chromium for a test file, and the way to a new visitor in it. Every visit must end with no fault. */
export function useVisitors(product: () => Product) {
  const visitors: Visitor[] = [];
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    const left = visitors.splice(0);
    await Promise.all(left.map((visitor) => visitor.leave()));
    expect(left.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (options?: BrowserContextOptions) => {
    visitors.push(await Visitor.arrive(browser, product(), options));
    return visitors.at(-1)!;
  };
}
