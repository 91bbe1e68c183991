import type { Me } from '@anaquel/contracts';
import { createContext, use } from 'react';
import { keepSessionToken } from '../host/browser-host';
import { loginCode } from '../host/current-host';
import { api, isAccessRefusal, statusOf } from './client';
import { resource } from './query-client';

let unspentCode = loginCode;
let linkWasRefused = false;

/** Whether the page was opened by a sign-in link that had been used, or had expired. */
export function signInLinkWasRefused(): boolean {
  return linkWasRefused;
}

async function spendLoginCode(code: string): Promise<void> {
  try {
    keepSessionToken((await api('POST /sessions', { body: { code } })).token);
  } catch (error) {
    // After any other failure the link may still be good.
    if (statusOf(error) !== 400 && !isAccessRefusal(error)) throw error;
    linkWasRefused = true;
  }
  unspentCode = null;
}

export const meQuery = {
  ...resource('GET /me'),
  async queryFn(): Promise<Me> {
    if (unspentCode) await spendLoginCode(unspentCode);
    return api('GET /me');
  },
};

export const MeContext = createContext<Me | null>(null);

/** The signed-in reader. Pages are rendered only when there is one. */
export function useMe(): Me {
  return use(MeContext) as Me;
}
