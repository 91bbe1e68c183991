import type { PreparedSql } from '../store/prepared-sql';
import { fold } from '../text/fold';
import { groupWorks } from './group-works';
import { WordForms } from './word-forms';

const INDEXES = ['head', 'body'] as const;
/** Once this share of the books has changed, starting afresh is quicker than adding to what there is. */
const REBUILD_SHARE = 0.02;
const COMMON_FROM_BOOKS = 100;
/** The server keeps the counts of at most so many words of the head in memory. */
const HEAD_WORDS = { most: 4000, fromBooks: 30 };

/** Adds the words in `temp.words` to the spelling vocabulary of one index. */
function learnWords(catalog: PreparedSql, source: string, afresh: boolean): void {
  if (afresh) catalog.run('DELETE FROM spellings WHERE source = ?', source);
  for (const edge of ["'<' || substr(word, 1, 2)", "'>' || substr(word, -2)"]) {
    const isNew = `NOT EXISTS (SELECT 1 FROM spellings WHERE source = @source
      AND length = length(word) AND edge = ${edge} AND instr(words, word || ' '))`;
    catalog
      .prepared(
        `INSERT INTO spellings SELECT @source, length(word), ${edge}, group_concat(word, ' ') || ' ' FROM temp.words
         WHERE length(word) BETWEEN 3 AND 32 AND word NOT GLOB '*[0-9_]*' AND ${afresh ? 'true' : isNew}
         GROUP BY 2, 3 ON CONFLICT DO UPDATE SET words = words || excluded.words`,
      )
      .run({ source });
  }
  catalog.run('DELETE FROM temp.words');
}

function rebuild(catalog: PreparedSql, forms: WordForms): void {
  for (const index of INDEXES) catalog.run(`INSERT INTO ${index} (${index}) VALUES ('optimize')`);
  catalog.run("INSERT INTO name_index (name_index) VALUES ('optimize')");
  for (const table of ['common_words', 'head_words', 'word_forms']) catalog.run(`DELETE FROM ${table}`);
  for (const index of INDEXES) {
    catalog.run(`INSERT INTO temp.words SELECT term, doc FROM ${index}_terms`);
    if (index === 'body') {
      catalog.run(
        'INSERT INTO common_words SELECT word, books FROM temp.words WHERE books >= ?',
        COMMON_FROM_BOOKS,
      );
      forms.addBodyWords();
    } else {
      catalog.run(
        `INSERT INTO head_words SELECT word, books FROM temp.words
         WHERE books >= ${HEAD_WORDS.fromBooks} AND word NOT GLOB '_*' ORDER BY books DESC LIMIT ${HEAD_WORDS.most}`,
      );
    }
    learnWords(catalog, index, true);
  }
}

function addTo(catalog: PreparedSql, forms: WordForms): void {
  const books = catalog.rows<{ head: string; rest: string }>(
    `SELECT concat_ws(' ', title, authors, series) AS head, concat_ws(' ', tag_words, other_words, description) AS rest
     FROM unlearned CROSS JOIN heads USING (num) CROSS JOIN contents USING (num)`,
  );
  for (const index of INDEXES) {
    const words = new Set<string>();
    for (const { head, rest } of books) {
      for (const word of fold(index === 'head' ? head : `${head} ${rest}`).split(' ')) words.add(word);
    }
    catalog.run('INSERT INTO temp.words SELECT value, 0 FROM json_each(?)', JSON.stringify([...words]));
    if (index === 'body') forms.addBodyWords();
    learnWords(catalog, index, false);
    catalog.run(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', 200)`);
  }
}

/**
 * Merges the indexes, and brings the vocabulary and the works up to date. `drift` is how many books have changed since the
 * last rebuild, and the result is the new drift. Words of books that have gone stay until the next rebuild,
 * which is harmless: a correction counts only if it finds a book.
 */
export function keepUp(catalog: PreparedSql, drift: number): number {
  catalog.run('CREATE TEMP TABLE IF NOT EXISTS words (word TEXT, books INTEGER)');
  const changed = drift + catalog.value<number>('SELECT count(*) FROM unlearned')!;
  const afresh = changed >= REBUILD_SHARE * catalog.value<number>('SELECT max(num) FROM books')!;
  const forms = new WordForms(catalog);
  forms.addHeads(afresh ? 'heads' : 'unlearned');
  if (afresh) rebuild(catalog, forms);
  else addTo(catalog, forms);
  forms.save();
  groupWorks(catalog, afresh);
  catalog.run('DELETE FROM unlearned');
  return afresh ? 0 : changed;
}
