import { eventually } from '@anaquel/fixtures';
import type { Page } from 'playwright-core';

/** Waits for an expression to hold in the page. Playwright's own way needs `eval`, which the page forbids. */
export async function until(page: Page, expression: string): Promise<void> {
  await eventually(() => page.evaluate<boolean>(`Boolean(${expression})`), expression);
}
