import { nameId } from '@anaquel/catalog';

/** Calibre works composite columns out when it shows them, so their tables are empty. */
export const CUSTOM_COLUMNS = `
  SELECT id, CAST(label AS TEXT), CAST(name AS TEXT), datatype, normalized FROM custom_columns
  WHERE NOT mark_for_delete AND datatype <> 'composite' AND 'custom_column_' || id IN (SELECT name FROM sqlite_schema)
  ORDER BY id LIMIT 60`;

export type ColumnRow = [id: number, label: string, heading: string, type: string, hasLinkTable: number];

/** A value as text that suits any reader's language. */
const AS_TEXT: Record<string, string> = {
  bool: "iif(item.value, '✓', '✗')",
  // Calibre stores "no date" as the year 101.
  datetime: "iif(item.value > '0102', date(item.value, 'localtime'), NULL)",
  rating: "substr('★★★★★', 1, item.value / 2) || iif(item.value % 2, '½', '')",
  series: "item.value || coalesce(' #' || printf('%g', link.extra), '')",
  float: "printf('%.12g', item.value)",
};

/** Calibre lets two columns have one heading, and the owner must be able to show one alone. */
function headingOf([, label, heading]: ColumnRow, columns: ColumnRow[]): string {
  const isShared = columns.filter((other) => nameId(other[2]) === nameId(heading)).length > 1;
  return isShared ? `${heading} (#${label})` : heading;
}

/** SQL for a JSON object of the values that a row of `books` has in these columns, by heading. */
export function columnValues(columns: ColumnRow[]): string {
  const values = columns.map((column) => {
    const [id, , , type, hasLinkTable] = column;
    const heading = `CAST(x'${Buffer.from(headingOf(column, columns)).toString('hex')}' AS TEXT)`;
    const table = `custom_column_${Number(id)}`;
    const rows = hasLinkTable
      ? `books_${table}_link AS link JOIN ${table} AS item ON item.id = link.value WHERE link.book = books.id ORDER BY link.id`
      : `${table} AS item WHERE item.book = books.id AND item.value NOT NULL`;
    return `${heading}, (SELECT group_concat(text, ', ') FROM (SELECT ${AS_TEXT[type] ?? 'CAST(item.value AS TEXT)'} AS text FROM ${rows}))`;
  });
  return columns.length > 0 ? `json_object(${values.join()})` : 'NULL';
}
