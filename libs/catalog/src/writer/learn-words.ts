import type { PreparedSql } from '../store/prepared-sql';
import { fold } from '../text/fold';
import { WordForms } from './word-forms';

export const INDEXES = ['head', 'body'] as const;
type Index = (typeof INDEXES)[number];

const COMMON_FROM_BOOKS = 100;
/** The server keeps the counts of at most so many words of the head in memory. */
const HEAD_WORDS = { most: 4000, fromBooks: 30 };

const WORK_TABLES = `
  CREATE TEMP TABLE IF NOT EXISTS met_in_head (word TEXT, books INTEGER);
  CREATE TEMP TABLE IF NOT EXISTS met_in_body (word TEXT, books INTEGER);
  CREATE TEMP TABLE IF NOT EXISTS new_spellings (source TEXT, length INTEGER, edge TEXT, words TEXT);
  DELETE FROM met_in_head; DELETE FROM met_in_body; DELETE FROM new_spellings`;

const START_AFRESH = `
  DELETE FROM spellings; DELETE FROM word_forms; DELETE FROM common_words; DELETE FROM head_words;
  INSERT INTO common_words SELECT word, books FROM met_in_body WHERE books >= ${COMMON_FROM_BOOKS};
  INSERT INTO head_words SELECT word, books FROM met_in_head
  WHERE books >= ${HEAD_WORDS.fromBooks} AND word NOT GLOB '_*' ORDER BY books DESC LIMIT ${HEAD_WORDS.most}`;

function meetAllWords(catalog: PreparedSql): void {
  for (const index of INDEXES)
    catalog.run(`INSERT INTO met_in_${index} SELECT term, doc FROM ${index}_terms`);
}

function meetUnlearnedWords(catalog: PreparedSql): void {
  const books = catalog.rows<Record<Index, string>>(
    `SELECT concat_ws(' ', title, authors, series) AS head,
       concat_ws(' ', title, authors, series, tag_words, other_words, description) AS body
     FROM unlearned CROSS JOIN heads USING (num) CROSS JOIN contents USING (num)`,
  );
  for (const index of INDEXES) {
    const words = new Set<string>();
    for (const book of books) for (const word of fold(book[index]).split(' ')) words.add(word);
    catalog.run(`INSERT INTO met_in_${index} SELECT value, 0 FROM json_each(?)`, JSON.stringify([...words]));
  }
}

function groupSpellings(catalog: PreparedSql, index: Index, afresh: boolean): void {
  for (const edge of ["'<' || substr(word, 1, 2)", "'>' || substr(word, -2)"]) {
    const isNew = `NOT EXISTS (SELECT 1 FROM spellings WHERE source = '${index}'
      AND length = length(word) AND edge = ${edge} AND instr(words, word || ' '))`;
    catalog.run(
      `INSERT INTO new_spellings SELECT '${index}', length(word), ${edge}, group_concat(word, ' ') || ' ' FROM met_in_${index}
       WHERE length(word) BETWEEN 3 AND 32 AND word NOT GLOB '*[0-9_]*' AND ${afresh ? 'true' : isNew} GROUP BY 2, 3`,
    );
  }
}

/**
 * Works out the spellings, forms and counts of words, from all books or from the unlearned ones. It writes only
 * temporary tables, until the function that it returns is called. Words of books that have gone stay until it
 * starts afresh, which is harmless: a correction counts only if it finds a book.
 */
export function learnWords(catalog: PreparedSql, afresh: boolean): () => void {
  catalog.sql.exec(WORK_TABLES);
  if (afresh) meetAllWords(catalog);
  else meetUnlearnedWords(catalog);
  for (const index of INDEXES) groupSpellings(catalog, index, afresh);
  const forms = new WordForms(catalog);
  forms.addHeads(afresh ? 'heads' : 'unlearned');
  forms.addBodyWords('met_in_body');
  return () => {
    if (afresh) catalog.sql.exec(START_AFRESH);
    catalog.run(
      'INSERT INTO spellings SELECT * FROM new_spellings WHERE true ON CONFLICT DO UPDATE SET words = words || excluded.words',
    );
    forms.save();
  };
}
