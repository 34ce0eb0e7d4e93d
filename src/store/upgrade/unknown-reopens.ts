import type { SQL } from "drizzle-orm";
import { gt } from "drizzle-orm";
import { importAction } from "../import/history.ts";
import { changeItems, changes } from "../schema/changes.ts";
import { tickets } from "../schema/tickets.ts";
import { db } from "../sql/builder.ts";
import { listOf } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";

const changesOfTicket = sql`change_items cross join changes on changes.${changes.id} = ${changeItems.change_id}
  where ${changeItems.ticket_id} = tickets.${tickets.id}`;

/** A ticket's fact as it was before it was first changed in this desk, by anything but an import. */
function asImported(fact: "status" | "reopen_count"): SQL {
  const earlier = sql.raw(`"before" ->> '${fact}'`);
  return sql`coalesce((select ${earlier}
      from ${changesOfTicket} and action <> ${importAction} and ${earlier} is not null
      order by change_items.${changeItems.id} limit 1),
    ${sql.raw(fact)})`;
}

// A backup has no record of an import's columns, so a file is known to have counted them by any count above 0.
export const countingImports = sql<{ job_id: string }>`select distinct ${changes.job_id}
  from tickets cross join change_items on ${changeItems.ticket_id} = tickets.${tickets.id}
  cross join changes on changes.${changes.id} = ${changeItems.change_id}
  where ${tickets.reopen_count} > 0 and ${changes.action} = ${importAction} and ${asImported("reopen_count")} > 0`;

export function nthTicketAfter(id: number, n: number): Statement<{ id: number }> {
  return db
    .select({ id: tickets.id })
    .from(tickets)
    .where(gt(tickets.id, id))
    .orderBy(tickets.id)
    .limit(1)
    .offset(n - 1);
}

/** Marks a range of tickets, except those of the imports that counted reopenings. */
export function markImportedAsFinished(after: number, through: number, counting: readonly string[]): SQL {
  const imported = sql`select 1 from ${changesOfTicket} and action = ${importAction}`;
  return sql`update tickets set ${tickets.reopens_unknown} = 1
    where ${tickets.id} > ${after} and ${tickets.id} <= ${through}
      and coalesce(${asImported("status")} in ('resolved', 'closed'), ${tickets.resolved_at} is not null)
      and exists (${imported}) and not exists (${imported} and job_id in ${listOf(counting)})`;
}
