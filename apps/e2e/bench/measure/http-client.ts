import { Agent, request } from 'node:http';

export interface TimedResponse {
  status: number;
  body: string;
  /** From the request to the last byte of the answer. */
  milliseconds: number;
}

/** Keeps its connections open. It is much lighter than `fetch`, whose own time would rival a search's. */
export class HttpClient {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly url: URL;
  private readonly headers: Record<string, string>;

  /** `credential` is a bearer token, or a whole Authorization header. */
  constructor(url: string, credential: string) {
    this.url = new URL(url);
    this.headers = { authorization: credential.includes(' ') ? credential : `Bearer ${credential}` };
  }

  get(path: string): Promise<TimedResponse> {
    return this.send('GET', path);
  }

  put(path: string, body: object): Promise<TimedResponse> {
    return this.send('PUT', path, JSON.stringify(body));
  }

  private send(method: string, path: string, json?: string): Promise<TimedResponse> {
    const { agent, url } = this;
    const headers = json ? { ...this.headers, 'content-type': 'application/json' } : this.headers;
    return new Promise((resolve, reject) => {
      const started = performance.now();
      request({ agent, method, headers, host: url.hostname, port: url.port, path }, (response) => {
        const chunks: Buffer[] = [];
        response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
        response.on('end', () => {
          const milliseconds = performance.now() - started;
          resolve({ status: response.statusCode ?? 0, body: Buffer.concat(chunks).toString(), milliseconds });
        });
      })
        .on('error', reject)
        .end(json);
    });
  }

  /** The parsed answer. Anything but 200 throws, so that a quick refusal never counts as a quick answer. */
  async json<Body>(path: string): Promise<{ body: Body; milliseconds: number }> {
    const { status, body, milliseconds } = await this.get(path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${body}`);
    return { body: JSON.parse(body) as Body, milliseconds };
  }

  close(): void {
    this.agent.destroy();
  }
}
