import { badRequest } from '../api-error';

/** Callback or inline queries, each of which takes one answer, and only for a while. */
export class Queries<Answer> {
  lifetimeMs = 10_000;
  private readonly queries = new Map<string, { askedAt: number; answer?: Answer }>();

  open(id: string): void {
    if (!this.queries.has(id)) this.queries.set(id, { askedAt: Date.now() });
  }

  answer(id = '', answer: Answer): void {
    const query = this.queries.get(id);
    if (!query || query.answer || Date.now() - query.askedAt >= this.lifetimeMs) {
      throw badRequest('query is too old and response timeout expired or query ID is invalid');
    }
    query.answer = answer;
  }

  answerTo(id: string): Answer | undefined {
    return this.queries.get(id)?.answer;
  }
}
