import { setTimeout as sleep } from 'node:timers/promises';

function formOf(params: object): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(params)) {
    form.set(name, value instanceof File || typeof value === 'string' ? value : JSON.stringify(value));
  }
  return form;
}

/** Bare calls to a Bot API server, which wait out its flood limits. */
export class Bot {
  private offset = 0;

  constructor(
    private readonly root: string,
    private readonly token: string,
  ) {}

  async call(method: string, params: object = {}): Promise<any> {
    const answer = await this.post(method, params);
    if (!answer.ok) throw new Error(`${method} was refused: ${answer.error_code} ${answer.description}`);
    return answer.result;
  }

  /** The code and description with which the call is refused. */
  async refusal(method: string, params: object = {}): Promise<string> {
    const answer = await this.post(method, params);
    return answer.ok ? 'not refused' : `${answer.error_code} ${answer.description}`;
  }

  /** Polls for the next update of this kind that fits. */
  async next(kind: string, fits: (content: any) => boolean): Promise<any> {
    for (;;) {
      const params = { offset: this.offset, limit: 1, timeout: 25, allowed_updates: [] };
      const [update] = await this.call('getUpdates', params);
      if (!update) continue;
      this.offset = update.update_id + 1;
      if (update[kind] && fits(update[kind])) return update[kind];
    }
  }

  async download(path: string): Promise<Buffer> {
    return Buffer.from(await (await fetch(`${this.root}/file/bot${this.token}/${path}`)).arrayBuffer());
  }

  private async post(method: string, params: object): Promise<any> {
    const content = Object.values(params).some((value) => value instanceof File)
      ? { body: formOf(params) }
      : { body: JSON.stringify(params), headers: { 'content-type': 'application/json' } };
    const response = await fetch(`${this.root}/bot${this.token}/${method}`, { method: 'POST', ...content });
    const answer: any = await response.json();
    if (answer.error_code !== 429) return answer;
    await sleep(answer.parameters.retry_after * 1000);
    return this.post(method, params);
  }
}
