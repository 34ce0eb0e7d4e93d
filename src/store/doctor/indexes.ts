import type { SQL } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import { currentDocuments } from "../knowledge/document-rows.ts";
import { misindexedDocuments, reindexDocuments } from "../knowledge/upkeep.ts";
import { documents } from "../schema/knowledge.ts";
import { tickets } from "../schema/tickets.ts";
import { indexedFacts, ownerOf } from "../search/ticket-index.ts";
import type { IdRange } from "../search/upkeep.ts";
import { misindexedTickets, reindexStatements } from "../search/upkeep.ts";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

interface SearchIndex {
  owners: string;
  words: string;
  /** What users call an owner. */
  name: string;
  /** The `id` and the `bytes` of text of each owner. */
  sizes: SQL;
  misindexed(desk: Desk, range: IdRange): Promise<number[]>;
  reindex(desk: Desk, range: IdRange): Promise<SQL[]>;
}

export const indexes = {
  ticket_search: {
    owners: "tickets",
    words: "ticket_words",
    name: "ticket_no",
    sizes: sql.raw(`select id, ${indexedFacts.map((name) => `ifnull(octet_length(${name}), 0)`).join(" + ")}
      + (select total(octet_length(body) + 50) from messages where ticket_id = tickets.id) as bytes from tickets`),
    misindexed: misindexedTickets,
    reindex: reindexStatements,
  },
  document_search: {
    owners: "documents",
    words: "passage_words",
    name: "uri",
    // Each passage repeats the title and its headings, so the index's text can be much the longer.
    sizes: sql`select documents.${documents.id}, 4 * octet_length(content) as bytes from ${currentDocuments}`,
    misindexed: misindexedDocuments,
    reindex: reindexDocuments,
  },
} satisfies Record<string, SearchIndex>;

export type IndexName = keyof typeof indexes;

/** Rows that are left over have no owner, and so no name. */
export async function namesOf(desk: Desk, index: IndexName, ids: readonly number[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const { owners, name } = indexes[index];
  const [rows] = await desk.read(
    sql<{
      name: string;
    }>`select ${sql.raw(name)} as name from ${sql.raw(owners)} where ${tickets.id} in ${listOf(ids)}`,
  );
  return rows.map((row) => row.name);
}

/** One row: the highest id that an index or its table holds. */
export function lastOwner(index: IndexName): SQL<{ last: number }> {
  const { owners, words } = indexes[index];
  return sql<{ last: number }>`select max(ifnull((select max(${tickets.id}) from ${sql.raw(owners)}), 0),
    ifnull((select ${ownerOf("rowid")} from ${sql.raw(words)} order by rowid desc limit 1), 0)) as last`;
}

export function ownerSizes(
  index: IndexName,
  through: number,
  last: number,
  limit: number,
): SQL<{ id: number; bytes: number }> {
  return sql`select * from (${indexes[index].sizes}) where ${tickets.id} > ${through} and ${tickets.id} <= ${last}
    order by ${tickets.id} limit ${limit}`;
}
