import { Column, sql as drizzleSql, type SQL, StringChunk } from "drizzle-orm";

function tag<Row = unknown>(texts: TemplateStringsArray, ...values: unknown[]): SQL<Row> {
  return drizzleSql(texts, ...values.map((value) => (value instanceof Column ? new StringChunk(value.name) : value)));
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
