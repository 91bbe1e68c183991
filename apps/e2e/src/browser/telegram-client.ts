import type { BrowserContext, Page } from 'playwright-core';

type Fields = Record<string, unknown>;

/** The default themes of Telegram's clients. */
export const THEMES = {
  light: {
    bg_color: '#ffffff',
    text_color: '#000000',
    hint_color: '#999999',
    link_color: '#2481cc',
    button_color: '#2481cc',
    button_text_color: '#ffffff',
  },
  dark: {
    bg_color: '#17212b',
    text_color: '#f5f5f5',
    hint_color: '#708499',
    link_color: '#6ab3f3',
    button_color: '#5288c1',
    button_text_color: '#ffffff',
  },
};

/** The fragment with which a Telegram client opens a Mini App. */
export function launchFragment(initData: string, scheme: keyof typeof THEMES = 'light'): string {
  return `#${new URLSearchParams({
    tgWebAppData: initData,
    tgWebAppVersion: '8.0',
    tgWebAppPlatform: 'android',
    tgWebAppThemeParams: JSON.stringify(THEMES[scheme]),
  }).toString()}`;
}

/** Plays the Telegram app around a page: records what the Mini App asks of it, and sends it events. */
export class TelegramClient {
  readonly calls: { method: string; fields: Fields }[] = [];

  private constructor(private readonly page: Page) {}

  static async attach(context: BrowserContext, page: Page): Promise<TelegramClient> {
    const client = new TelegramClient(page);
    await context.exposeFunction('tellTelegram', (method: string, json?: string) => {
      client.calls.push({ method, fields: JSON.parse(json ?? '{}') as Fields });
    });
    await context.addInitScript(
      'window.TelegramWebviewProxy = { postEvent: (...call) => tellTelegram(...call) }',
    );
    return client;
  }

  /** The fields of the latest call of `web_app_NAME`. */
  last(name: string): Fields | undefined {
    return this.calls.findLast(({ method }) => method === `web_app_${name}`)?.fields;
  }

  /** The text of the main button, or null while it is hidden. */
  get mainButton(): unknown {
    const button = this.last('setup_main_button');
    return button?.['is_visible'] ? button['text'] : null;
  }

  async send(event: string, data?: Fields): Promise<void> {
    await this.page.evaluate(`Telegram.WebView.receiveEvent('${event}', ${JSON.stringify(data)})`);
  }
}
