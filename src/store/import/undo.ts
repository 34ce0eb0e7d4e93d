import type { SQL } from "drizzle-orm";
import { eq } from "drizzle-orm";
import { changeItems } from "../schema/changes.ts";
import { db } from "../sql/builder.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import { importAction } from "./history.ts";

export interface ImportedItem {
  ticket_id: number;
  before: string | null;
  after: string;
  messages_added: number;
  /** Whether a change that still stands has touched the ticket since, or merged another into it. */
  worked_on: number;
  /** How many of the ticket's messages are this change's or later ones. */
  messages_since: number;
}

export const notUndone = (importId: string) => sql`changes where job_id = ${importId} and action = ${importAction}
  and not exists (select 1 from changes as undo where undo.undoes = changes.id)`;

/** One row: how many tickets are in those changes of an import that still stand. */
export function leftToUndo(importId: string): SQL<{ total: number | null }> {
  return sql`select sum(ticket_count) as total from ${notUndone(importId)}`;
}

export function lastStandingChange(importId: string): SQL<{ id: number }> {
  return sql`select id from ${notUndone(importId)} order by id desc limit 1`;
}

/** What a change of an import did to each ticket, and what has happened to the ticket since. */
export function importedItems(changeId: number): SQL<ImportedItem> {
  return sql`select ticket_id, "before", "after", messages_added,
      exists (select 1 from change_items as later cross join changes on changes.id = later.change_id
        where later.ticket_id = item.ticket_id and later.id > item.id
          and not exists (select 1 from changes as undo where undo.undoes = changes.id)
          and not exists (select 1 from changes as undone where undone.id = changes.undoes and undone.undoes is null)
      ) or exists (select 1 from tickets where merged_into = item.ticket_id
        and id not in (select ticket_id from change_items where change_id = ${changeId})
      ) as worked_on,
      (select count(*) from messages where ticket_id = item.ticket_id and change_id >= item.change_id) as messages_since
      from change_items as item where change_id = ${changeId}`;
}

export function ticketIdsIn(changeId: number): Statement<{ id: number }> {
  return db.select({ id: changeItems.ticket_id }).from(changeItems).where(eq(changeItems.change_id, changeId));
}
