import { Column, sql as drizzleSql, SQL, type SQLChunk, StringChunk } from "drizzle-orm";

/** Joins text as it goes. Left to drizzle, the many pieces of a long query make it five times as slow to write out. */
function tag<Row = unknown>(texts: TemplateStringsArray, ...values: unknown[]): SQL<Row> {
  const chunks: SQLChunk[] = [];
  let text = "";
  function add(value: unknown): void {
    if (value instanceof StringChunk) text += value.value.join("");
    else if (value instanceof Column) text += value.name;
    else if (value instanceof SQL) value.queryChunks.forEach(add);
    else if (value !== undefined) {
      chunks.push(new StringChunk(text), value as SQLChunk);
      text = "";
    }
  }
  for (const [index, piece] of texts.entries()) {
    text += piece;
    add(values[index]);
  }
  return new SQL([...chunks, new StringChunk(text)]);
}

/**
 * Drizzle's tag for tuned SQL, except that a column of the schema is written as its bare name. Drizzle would put its
 * table's name before it, which SQLite refuses under an alias, outside a subquery, and in an insert or a `set`.
 */
export const sql = Object.assign(tag, {
  raw: drizzleSql.raw,
  join: drizzleSql.join,
  identifier: drizzleSql.identifier,
});
