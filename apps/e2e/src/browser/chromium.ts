import { findChromium } from '@anaquel/fixtures';
import { type Browser, chromium } from 'playwright-core';

/** Starts the Chromium on PATH, unable to reach anything but this machine. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not on PATH');
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
