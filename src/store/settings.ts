import type { SQL } from "drizzle-orm";
import type { Settings } from "../model/settings.ts";
import { derive } from "../model/tickets/derived.ts";
import type { Desk } from "./desk/desk.ts";
import { updateDesk } from "./desk/row.ts";
import type { Generation } from "./desk/state.ts";
import { storeTally } from "./rollups/store.ts";
import { countTicket, newTally } from "./rollups/tally.ts";
import { changeItems } from "./schema/changes.ts";
import { histograms, rollups } from "./schema/rollups.ts";
import { tickets } from "./schema/tickets.ts";
import { guard } from "./sql/fragments.ts";
import type { Statement } from "./sql/statement.ts";
import { sql } from "./sql/tag.ts";
import type { StoredTicket } from "./tickets/load.ts";
import { columnsWithoutText, ticketFrom } from "./tickets/load.ts";
import { updateRows } from "./tickets/rows.ts";

/** Counts the next tickets into a generation. `through` is undefined when they are the last. */
export async function countNextTickets(
  desk: Desk,
  target: Generation,
  after: number,
  count: number,
): Promise<{ work: SQL[]; through?: number }> {
  const [rows] = await desk.read(
    sql<StoredTicket>`select ${columnsWithoutText} from tickets where ${tickets.id} > ${after}
      order by ${tickets.id} limit ${count}`,
  );
  const through = rows[count - 1]?.id;
  const tally = newTally(target);
  const updates = updateRows(
    rows.map(ticketFrom).map((ticket) => {
      const derived = derive(ticket.id, ticket, target.settings);
      countTicket(tally, ticket, derived, 1);
      return [ticket, { ...ticket, ...derived }];
    }),
  );
  const untouched = guard(sql`not exists (select 1 from change_items indexed by change_items_by_change
      where ${changeItems.change_id} > ${desk.state.version} and ${changeItems.ticket_id} > ${after}
        and ${changeItems.ticket_id} <= ${through ?? Number.MAX_SAFE_INTEGER})`);
  // Rows that are already in a new generation can only be damage, and must not be added to.
  const cleared =
    after > 0
      ? []
      : ["rollups", "histograms"].map(
          (table) => sql`delete from ${sql.raw(table)} where ${rollups.generation} = ${target.generation}`,
        );
  return { work: [untouched, ...cleared, ...updates, ...storeTally(tally)], through };
}

/** Leaves one generation of rollups, and no rebuild under way. */
export function keepOnly({ generation }: Generation): Statement[] {
  return [
    sql`delete from rollups where ${rollups.generation} < ${generation} or ${rollups.generation} > ${generation}`,
    sql`delete from histograms
      where ${histograms.generation} < ${generation} or ${histograms.generation} > ${generation}`,
    updateDesk({ generation, next_generation: null, next_settings: null, rebuilt_through: null }),
  ];
}

/** One row: settings with a JSON merge patch applied, which SQLite does by the standard. */
export function mergePatch(latest: Settings, patch: unknown): SQL<{ json: string }> {
  return sql`select json_patch(${JSON.stringify(latest)}, ${JSON.stringify(patch ?? null)}) as json`;
}
