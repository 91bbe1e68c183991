import { eventually } from '@anaquel/fixtures';
import type { FakeUser } from '../telegram/driver/fake-user';

/** The owner's token when omitted; a user's initData; a whole `Authorization` header; or nobody. */
export type Credential = FakeUser | string | null | undefined;

export interface ApiAnswer<Body> {
  status: number;
  headers: Headers;
  body: Body;
}

interface ScanStatus {
  books: number;
  scanning: boolean;
  libraries: { name: string; state: string; books: number }[];
}

interface CallOptions {
  as?: Credential;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Benchmarks scan millions of books. */
const SCAN_PATIENCE_MS = 900_000;

/** Calls a running server's HTTP API. */
export abstract class ApiClient {
  abstract readonly url: string;
  abstract readonly adminToken: string;

  fetch(path: string, { as, ...init }: RequestInit & { as?: Credential } = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (as !== null && !headers.has('authorization')) {
      const credential = typeof as === 'object' ? `tma ${as.initData()}` : as;
      headers.set('authorization', credential ?? `Bearer ${this.adminToken}`);
    }
    // A link that the product made may start with its PUBLIC_URL.
    const { pathname, search } = new URL(path, this.url);
    return fetch(this.url + pathname + search, { redirect: 'manual', ...init, headers });
  }

  async call<Body>(method: string, path: string, options: CallOptions = {}): Promise<ApiAnswer<Body>> {
    const { as, body, headers } = options;
    const response = await this.fetch(path, {
      method,
      as,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: (isJson ? JSON.parse(text) : text) as Body,
    };
  }

  get<Body>(path: string, as?: Credential): Promise<Body> {
    return this.succeed('GET', path, as);
  }

  waitForScan<Status extends ScanStatus>(): Promise<Status> {
    const settled = async (): Promise<Status | false> => {
      const status = await this.get<Status>('/api/admin/status');
      return !status.scanning && status;
    };
    return eventually(settled, 'the scan to end', SCAN_PATIENCE_MS);
  }

  async scan<Status extends ScanStatus>(): Promise<Status> {
    await this.succeed('POST', '/api/admin/scans');
    return this.waitForScan();
  }

  private async succeed<Body>(method: string, path: string, as?: Credential): Promise<Body> {
    const { status, body } = await this.call<Body>(method, path, { as });
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }
}
