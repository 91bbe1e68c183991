import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Product } from '..';
import { launchFragment, TelegramClient } from './telegram-client';
import { until } from './until';

export const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** A person with a browser profile of their own. */
export class Visitor {
  /** Uncaught errors, breaches of the content security policy and requests to other hosts. */
  readonly faults: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly product: Product,
    private readonly options: BrowserContextOptions,
  ) {
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.faults.push(message.text());
    });
    page.on('request', (request) => {
      if (!request.url().startsWith(product.url)) this.faults.push(`Requested ${request.url()}`);
    });
  }

  static async arrive(
    browser: Browser,
    product: Product,
    options: BrowserContextOptions = PHONE,
  ): Promise<Visitor> {
    const context = await browser.newContext({ baseURL: product.url, locale: 'en-GB', ...options });
    return new Visitor(await context.newPage(), product, options);
  }

  /** Opens the Mini App as Telegram's mobile apps do. */
  async openInTelegram(initData: string, path = '/'): Promise<TelegramClient> {
    const client = await TelegramClient.attach(this.page.context(), this.page);
    await this.page.goto(
      path + launchFragment(initData, this.options.colorScheme === 'dark' ? 'dark' : 'light'),
    );
    return client;
  }

  /** Signs in as the owner, by a link from `anaquel login-link`, and returns that link. */
  async signInAsOwner(): Promise<string> {
    const { output } = await this.product.run(['login-link']);
    const link = `/${/#login=[\w-]+/.exec(output)?.[0]}`;
    await this.page.goto(link);
    await this.page.getByRole('searchbox').waitFor();
    return link;
  }

  /** Waits until nothing is loading or moving, and the covers on screen have arrived. */
  async settle(): Promise<void> {
    await until(
      this.page,
      `
      document.querySelector('main h1, main h2') &&
      !document.querySelector('.skeleton, [aria-busy=true], main > .page-spinner, .book > .page-spinner, dialog .page-spinner') &&
      document.getAnimations().every((animation) => animation.animationName === 'turn' || animation.playState !== 'running') &&
      [...document.images].every((image) => {
        const { top, left, right, width } = image.getBoundingClientRect();
        return image.complete || !width || top > innerHeight || left > innerWidth || right < 0;
      })`,
    );
  }

  leave(): Promise<void> {
    return this.page.context().close();
  }
}
