import type { Me } from '@anaquel/contracts';
import { createContext, use } from 'react';
import { sessionToken } from '../host/browser-host';
import { loginCode } from '../host/current-host';
import { api, statusOf } from './client';
import { resource } from './query-client';

let unspentCode = loginCode;

async function spendLoginCode(code: string): Promise<void> {
  try {
    sessionToken.write((await api('POST /sessions', { body: { code } })).token);
  } catch (error) {
    // Without an answer the link may still be good. A refused one leaves any earlier sign-in in place.
    if (statusOf(error) === 0 || statusOf(error) === 429) throw error;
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
