import type { SQL } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import type { ChangeItem } from "../schema/changes.ts";
import type { histograms, rollups } from "../schema/rollups.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";
import { columnsWithoutText } from "../tickets/load.ts";

/** In the order of the tables' unique indexes. A row of `rollups` has no measure, and comes before any histogram. */
export type CellKey = [table: "rollups" | "histograms", dimension: string, measure: string, day: number, value: string];

export const rowsPerStep = { rollups: 5000, histograms: 200 };

export const ticketsPerStep = 2000;

export type CellRow = typeof rollups.$inferSelect | typeof histograms.$inferSelect;

export function pageAfter(desk: Desk, [table, dimension, measure, day, value]: CellKey): SQL<CellRow> {
  const [columns, values] =
    table === "rollups"
      ? [sql`dimension, day, value`, [dimension, day, value]]
      : [sql`dimension, measure, day, value`, [dimension, measure, day, value]];
  return sql`select * from ${sql.raw(table)} where generation = ${desk.state.generation} and (${columns}) > ${values}
    order by ${columns} limit ${rowsPerStep[table]}`;
}

export type AuditedItem = Pick<ChangeItem, "change_id" | "ticket_id" | "before"> & { removed: number };

/** The next tickets after an id and up to the `last`, and their changes after a version, the newest first. */
export function nextAudited(after: number, last: number, version: number): [SQL<StoredTicket>, SQL<AuditedItem>] {
  const through = sql`ifnull((select id from tickets where id > ${after} and id <= ${last}
    order by id limit 1 offset ${ticketsPerStep - 1}), ${last})`;
  return [
    sql`select ${columnsWithoutText} from tickets where id > ${after} and id <= ${through} order by id`,
    sql`select change_id, ticket_id, json_remove("before", '$.description') as "before", "after" is null as removed
      from change_items indexed by change_items_by_ticket
      where ticket_id > ${after} and ticket_id <= ${through} and change_id > ${version} order by id desc`,
  ];
}
