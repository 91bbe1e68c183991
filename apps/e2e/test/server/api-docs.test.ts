import { findChromium } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type Product, startProduct } from '../../src';
import { launchChromium } from '../../src/browser';

describe('the API documentation', () => {
  let product: Product;
  let operations: Map<string, any>;
  beforeAll(async () => {
    product = await startProduct({ env: { LOG_LEVEL: 'debug' } });
    const { paths } = await product.get<any>('/docs-json', null);
    operations = new Map(
      Object.entries<object>(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
      ),
    );
  });
  afterAll(() => product.close());

  it('lists every route that the server maps', async () => {
    await product.waitForLog(/Listening/);
    const mapped = [...product.logs.matchAll(/Mapped \{(\S+), (\w+)\} route/g)].map(
      ([, path, method]) => `${method} ${path!.replace(/:(\w+)/g, '{$1}')}`,
    );
    expect(mapped).toContain('GET /healthz');
    // OpenAPI cannot describe a wildcard. Those routes' addresses come in other routes' answers.
    expect([...operations.keys()].sort()).toEqual(mapped.filter((route) => !route.includes('*')).sort());
  });

  it('gives each a summary and every parameter of its path', () => {
    const incomplete = [...operations].filter(
      ([route, { summary, parameters }]) =>
        !summary ||
        [...route.matchAll(/\{(\w+)\}/g)].some(
          ([, name]) => !parameters.some((given: any) => given.name === name),
        ),
    );
    expect(incomplete.map(([route]) => route)).toEqual([]);
  });

  it('says truly which routes need a credential', async () => {
    const guarded = [...operations].filter(([, { security }]) => security.length > 0);
    expect(guarded.length).toBeGreaterThan(10);
    for (const [route] of guarded) {
      const [method, path] = route.replace(/\{\w+\}/g, '1').split(' ');
      const { status } = await product.call(method!, path!, { as: null });
      // The e-ink pages send a stranger to their sign-in form.
      expect(route.includes(' /ink') ? [302, 303, 401] : [401], route).toContain(status);
    }
  });

  it.skipIf(!findChromium())(
    'calls a route from Swagger UI after Authorize, within the content policy',
    async () => {
      const browser = await launchChromium();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      const errors: string[] = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.goto(`${product.url}/docs`);

      await page.locator('.scheme-container .authorize').click();
      await page.locator('#auth-bearer-value').fill(product.adminToken);
      await page.getByRole('button', { name: 'Apply credentials' }).first().click();
      await page.getByRole('button', { name: 'Close' }).first().click();
      // Swagger UI draws a long list of routes only as it is scrolled to.
      const route = page.locator('.opblock-get [data-path="/api/me"]');
      await expect.poll(async () => (await route.count()) || page.evaluate('scrollBy(0, 300)')).toBe(1);
      await route.click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      const answer = page.waitForResponse('**/api/me');
      await page.getByRole('button', { name: 'Execute' }).click();

      expect((await answer).status()).toBe(200);
      expect(errors).toEqual([]);
    },
  );
});
