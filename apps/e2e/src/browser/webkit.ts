import {
  eventually,
  findProgram,
  freePort,
  PATIENCE_MS,
  RunningProgram,
  tempFolder,
} from '@anaquel/fixtures';

export function hasWebKit(): boolean {
  return Boolean(findProgram('WebKitWebDriver') && findProgram('Xvfb'));
}

/** WebDriver's codes for the keys that tests press. */
const KEYS = { ArrowLeft: '\uE012', ArrowRight: '\uE014', Escape: '\uE00C' };

/** The little that a test needs of any browser. Clicks and keys are real ones. */
export interface BrowserWindow {
  open(url: string): Promise<unknown>;
  evaluate<Value>(expression: string): Promise<Value>;
  click(x: number, y: number): Promise<unknown>;
  press(key: keyof typeof KEYS): Promise<unknown>;
  type(text: string): Promise<unknown>;
  close(): Promise<unknown>;
}

async function command<Value>(url: string, method: string, body?: object): Promise<Value> {
  const response = await fetch(url, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`WebKit refused ${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** WebKitGTK, the engine of Telegram on iOS and macOS, on a screen of its own and driven through WebDriver. */
export async function launchWebKit(): Promise<BrowserWindow> {
  const home = tempFolder();
  const screen = new RunningProgram('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1280x900x24',
    '-nolisten',
    'tcp',
  ]);
  const [, display] = await screen.waitFor(/^(\d+)$/m);
  const port = await freePort();
  const driver = new RunningProgram('WebKitWebDriver', [`--port=${port}`], {
    env: {
      PATH: process.env['PATH'],
      HOME: home.path,
      DISPLAY: `:${display}`,
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    },
  });
  const root = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${root}/status`).catch(() => null), 'WebKitWebDriver to answer');
  const { sessionId } = await command<{ sessionId: string }>(`${root}/session`, 'POST', { capabilities: {} });
  const session = `${root}/session/${sessionId}`;
  const post = <Value>(path: string, body: object): Promise<Value> =>
    command(`${session}/${path}`, 'POST', body);
  const type = (text: string): Promise<unknown> => {
    const actions = [...text].flatMap((value) =>
      ['keyDown', 'keyUp'].map((action) => ({ type: action, value })),
    );
    return post('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  };
  await post('window/rect', { width: 520, height: 820 });

  return {
    open: (url) => post('url', { url }),
    evaluate: (expression) => post('execute/sync', { script: `return (${expression})`, args: [] }),
    click(x, y) {
      const move = { type: 'pointerMove', x: Math.round(x), y: Math.round(y) };
      const actions = [move, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
      return post('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    press: (key) => type(KEYS[key]),
    type,
    async close() {
      await command(session, 'DELETE');
      await driver.stop();
      await screen.stop();
      home.remove();
    },
  };
}
