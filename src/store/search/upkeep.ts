import type { SQL } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import { messages, tickets } from "../schema/tickets.ts";
import { guard, jsonChunks, literal, selectFromJson } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import {
  digestOf,
  factsRow,
  firstRowOf,
  type IndexedFacts,
  type IndexRow,
  indexedFacts,
  messageRow,
  putRows,
  slots,
} from "./ticket-index.ts";

/** Ticket ids, both ends included. Its text is held in memory: a few hundred tickets make a good step. */
export interface IdRange {
  from: number;
  to: number;
}

export const rowsIn = ({ from, to }: IdRange): SQL =>
  sql`rowid >= ${firstRowOf(from)} and rowid < ${firstRowOf(to + 1)}`;

/** Grows with every edit and message, so an equal value means that a range was left alone. */
const stampOf = ({ from, to }: IdRange): SQL =>
  sql`(select count(*) || ' ' || total(${tickets.version}) from tickets where ${tickets.id} between ${from} and ${to})`;

async function recompute(desk: Desk, range: IdRange): Promise<{ rows: IndexRow[]; unmoved: SQL }> {
  const [facts, bodies, [read]] = await desk.read(
    sql<IndexedFacts & { id: number }>`select ${tickets.id}, ${sql.raw(indexedFacts.join())}
      from tickets where ${tickets.id} between ${range.from} and ${range.to}`,
    sql<{ ticket_id: number; slot: number; body: string }>`select ${messages.ticket_id}, ${messages.body},
        row_number() over (partition by ${messages.ticket_id} order by ${messages.id}) as slot
      from messages where ${messages.ticket_id} between ${range.from} and ${range.to}`,
    sql<{ stamp: string }>`select ${stampOf(range)} as stamp`,
  );
  const rows = [
    ...facts.map((ticket) => factsRow(ticket.id, ticket)),
    ...bodies.map((message) => messageRow(message.ticket_id, message.slot, message)),
  ];
  return { rows, unmoved: guard(sql`${stampOf(range)} = ${read?.stamp}`) };
}

/** Statements for `desk.write` that index a range of tickets afresh. They lose the race to any write in between. */
export async function reindexStatements(desk: Desk, range: IdRange): Promise<SQL[]> {
  const { rows, unmoved } = await recompute(desk, range);
  return [unmoved, sql`delete from ticket_words where ${rowsIn(range)}`, ...putRows(rows)];
}

/** The owners, in a range, of the rows of an index that are not as expected. `unmoved` guards what those came from. */
export async function misindexed(
  desk: Desk,
  table: "ticket_words" | "passage_words",
  range: IdRange,
  { rows, unmoved }: { rows: readonly (readonly [number, ...string[]])[]; unmoved: SQL },
): Promise<number[]> {
  const index = sql.raw(table);
  const stale = jsonChunks(rows.map((row) => [row[0], digestOf(row)])).map(
    (json) => sql<{ id: number }>`select ${tickets.id} from (${selectFromJson(["id", "digest"], json)}) as expected
      where not exists (select 1 from ${index} where ${index} match expected.digest and rowid = expected.id)`,
  );
  const [present, ...differing] = await desk.read(
    sql<{ id: number }>`select rowid as id from ${index} where ${rowsIn(range)}`,
    ...stale,
  );
  const expected = new Set(rows.map(([id]) => id));
  const wrong = [...differing.flat(), ...present.filter(({ id }) => !expected.has(id))];
  // Only a difference can be the work of a write in between.
  if (wrong.length) await desk.write(unmoved);
  return [...new Set(wrong.map(({ id }) => Math.floor(id / slots)))].sort((a, b) => a - b);
}

/** The ids of the tickets whose index rows are missing, out of date or left over. */
export async function misindexedTickets(desk: Desk, range: IdRange): Promise<number[]> {
  return misindexed(desk, "ticket_words", range, await recompute(desk, range));
}

const pagesPerStep = 2000;

/**
 * FTS5 only marks a deleted row, and keeps its words until their segment is rewritten. This rewrites about 8 MB of the
 * index. Call it with `first` once the rows are deleted, then without until it gives true: no such word is left then.
 */
export async function scrubIndex(desk: Desk, first: boolean, index = "ticket_words"): Promise<boolean> {
  const words = sql.raw(index);
  const layout = sql<{ layout: string }>`select hex(block) as layout from ${words}_data where ${tickets.id} = 10`;
  const [[before], , [after]] = await desk.write(
    layout,
    sql`insert into ${words} (${words}, rank) values ('merge', ${literal(first ? -pagesPerStep : pagesPerStep)})`,
    layout,
  );
  return before?.layout === after?.layout;
}
