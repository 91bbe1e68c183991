import { createBrowserHost } from './browser-host';
import type { Host } from './host';
import { stored } from './stored';
import { createTelegramHost } from './telegram-host';

const fragment = new URLSearchParams(location.hash.slice(1));

/** The code of a one-time sign-in link. */
export const loginCode = fragment.get('login');

// Telegram passes its launch parameters once, so a reload needs them kept.
const launch = stored('sessionStorage', 'launch');
const launchedNow = fragment.has('tgWebAppPlatform') || fragment.has('tgWebAppData');
if (launchedNow) launch.write(fragment.toString());
else if (loginCode) launch.write(null);
const launchParameters = launch.read();

const startParameter = new URLSearchParams(fragment.get('tgWebAppData') ?? '').get('start_param');
const startBook = /^book_([\w-]+)$/.exec(startParameter ?? '')?.[1];

// Credentials leave the address, and so the history, before anything else runs.
if (launchedNow || loginCode) {
  history.replaceState(null, '', startBook ? `/books/${startBook}` : location.pathname + location.search);
}

export const host: Host = launchParameters
  ? createTelegramHost(new URLSearchParams(launchParameters))
  : createBrowserHost();
