import type { BookPage } from '@anaquel/contracts';
import { type HttpClient, printTable, type TableRow, timingRow } from '../../measure';
import type { Found, Query } from './queries';

export interface Engine {
  name: string;
  search(text: string): Promise<{ found: Found[]; unsure: boolean; milliseconds: number }>;
  close(): Promise<void> | void;
}

export interface Answer {
  query: Query;
  milliseconds: number;
  /** Of the wanted book, from 0; -1 if it is not on the page. */
  place: number;
  unsure: boolean;
}

export function searchPath(text: string, more = ''): string {
  return `/api/books?q=${encodeURIComponent(text)}${more}`;
}

/** `more` is added to each request's query string. */
export function anaquel(client: HttpClient, name: string, more = ''): Engine {
  return {
    name,
    async search(text) {
      const { body, milliseconds } = await client.json<BookPage>(searchPath(text, more));
      const found = body.items.map(({ title, authors }) => ({
        title,
        authors: authors.map(({ name }) => name),
      }));
      return { found, unsure: body.unsure === true, milliseconds };
    },
    close: () => undefined,
  };
}

function row(kind: string, answers: Answer[]): TableRow {
  const share = (among: Answer[], counts: (answer: Answer) => boolean): string =>
    among.length > 0 ? ((100 * among.filter(counts).length) / among.length).toFixed(1) : '';
  const judged = answers.filter(({ query }) => query.isWanted);
  return {
    ...timingRow(
      kind,
      answers.map(({ milliseconds }) => milliseconds),
    ),
    'first %': share(judged, ({ place }) => place === 0),
    'top ten %': share(judged, ({ place }) => place >= 0 && place < 10),
    'unsure %': share(answers, ({ unsure }) => unsure),
  };
}

/** Asks the queries in turn, for no longer than `milliseconds`, and prints a row for each kind. Closes the engine. */
export async function measure(engine: Engine, queries: Query[], milliseconds = Infinity): Promise<Answer[]> {
  const answers: Answer[] = [];
  const deadline = performance.now() + milliseconds;
  try {
    for (const query of queries) {
      if (performance.now() > deadline) break;
      const { found, ...answer } = await engine.search(query.text);
      answers.push({
        ...answer,
        query,
        place: found.slice(0, 10).findIndex((book) => query.isWanted?.(book)),
      });
    }
  } finally {
    await engine.close();
  }
  const kinds = [...new Set(answers.map(({ query }) => query.kind))].sort();
  printTable(engine.name, [
    ...kinds.map((kind) =>
      row(
        kind,
        answers.filter(({ query }) => query.kind === kind),
      ),
    ),
    row('all', answers),
  ]);
  return answers;
}
