import type { SQL } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import type { ChangeItem } from "../schema/changes.ts";
import { changeItems } from "../schema/changes.ts";
import type { rollups } from "../schema/rollups.ts";
import { histograms } from "../schema/rollups.ts";
import { tickets } from "../schema/tickets.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";
import { columnsWithoutText } from "../tickets/load.ts";

export const ticketsPerStep = 2000;

/** In the order of the tables' unique indexes. A row of `rollups` has no measure, and comes before any histogram. */
export type CellKey = [table: "rollups" | "histograms", dimension: string, measure: string, day: number, value: string];

export const rowsPerStep = { rollups: 5000, histograms: 200 };

export type CellRow = typeof rollups.$inferSelect | typeof histograms.$inferSelect;

export function pageAfter(desk: Desk, [table, dimension, measure, day, value]: CellKey): SQL<CellRow> {
  const [columns, values] =
    table === "rollups"
      ? [sql`${histograms.dimension}, ${histograms.day}, value`, [dimension, day, value]]
      : [
          sql`${histograms.dimension}, ${histograms.measure}, ${histograms.day}, value`,
          [dimension, measure, day, value],
        ];
  return sql`select * from ${sql.raw(table)}
    where ${histograms.generation} = ${desk.state.generation} and (${columns}) > ${values}
    order by ${columns} limit ${rowsPerStep[table]}`;
}

export type AuditedItem = Pick<ChangeItem, "change_id" | "ticket_id" | "before"> & { removed: number };

/** The next tickets after an id and up to the `last`, and their changes after a version, the newest first. */
export function nextAudited(after: number, last: number, version: number): [SQL<StoredTicket>, SQL<AuditedItem>] {
  const through = sql`ifnull((select ${tickets.id} from tickets
      where ${tickets.id} > ${after} and ${tickets.id} <= ${last}
      order by ${tickets.id} limit 1 offset ${ticketsPerStep - 1}),
    ${last})`;
  return [
    sql`select ${columnsWithoutText} from tickets where ${tickets.id} > ${after} and ${tickets.id} <= ${through}
      order by ${tickets.id}`,
    sql`select ${changeItems.change_id}, ${changeItems.ticket_id}, json_remove("before", '$.description') as "before",
        ${changeItems.after} is null as removed
      from change_items indexed by change_items_by_ticket
      where ${changeItems.ticket_id} > ${after} and ${changeItems.ticket_id} <= ${through}
        and ${changeItems.change_id} > ${version}
      order by ${changeItems.id} desc`,
  ];
}
