import type { SQL } from "drizzle-orm";
import { and, inArray } from "drizzle-orm";
import { positionAt } from "../../model/tickets/derived.ts";
import type { Ticket } from "../../model/tickets/ticket.ts";
import type { Desk } from "../desk/desk.ts";
import { erasedOrigins, originAliases, origins } from "../schema/origins.ts";
import { tickets } from "../schema/tickets.ts";
import { db } from "../sql/builder.ts";
import { insertRows, listOf } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";

export type TicketWithOrigin = StoredTicket & { source: string | null; source_id: string | null };

export function ticketsNumbered(numbers: readonly string[]): SQL<TicketWithOrigin> {
  return sql`select tickets.*, ${origins.source}, ${origins.source_id} from tickets
    left join origins on ${origins.ticket_id} = ${tickets.id} where ${tickets.ticket_no} in ${listOf(numbers)}`;
}

export function ticketsFromSourceIds(sourceIds: readonly string[]): SQL<TicketWithOrigin> {
  return sql`select tickets.*, ${origins.source}, ${origins.source_id} from origins
    cross join tickets on ${origins.ticket_id} = ${tickets.id} where ${origins.source_id} in ${listOf(sourceIds)}`;
}

export function erasedAmong(
  sources: readonly string[],
  sourceIds: readonly string[],
): Statement<typeof erasedOrigins.$inferSelect> {
  return db
    .select()
    .from(erasedOrigins)
    .where(and(inArray(erasedOrigins.source, listOf(sources)), inArray(erasedOrigins.source_id, listOf(sourceIds))));
}

/** Each row is a ticket's id, its source, and its id there. */
export function insertOrigins(rows: readonly unknown[][]): SQL[] {
  return insertRows(origins, ["ticket_id", "source", "source_id"], rows);
}

export function removeOrigins(ticketIds: readonly number[]): Statement[] {
  return [originAliases, origins].map((table) => db.delete(table).where(inArray(table.ticket_id, listOf(ticketIds))));
}

/** The latest ticket from a source that was created between two instants. */
export function newestFrom(source: string, start: number, end: number): SQL<{ created_at: number | null }> {
  return sql`select ${tickets.created_at} from tickets indexed by tickets_by_position
    cross join origins on ${origins.ticket_id} = ${tickets.id}
    where ${tickets.position} >= ${positionAt(start)} and ${tickets.position} < ${positionAt(end)}
      and ${origins.source} = ${source}
    order by ${tickets.position} desc limit 1`;
}

export interface Known {
  key: string;
  source_id: string;
  ticket_id: number | null;
  /** The ticket has had a later key. */
  superseded: number;
}

/** The origins whose `source_id` is the hash of a row, and not an id that was taken. */
const withoutId = sql`${origins.source_id} is not null
  and ${tickets.ticket_no} <> ${origins.source} || '-' || ${origins.source_id}`;

/** Whether the desk has, or has erased, any ticket that a row without an id could stand for. */
export async function hasRowsWithoutId(desk: Desk, source: string): Promise<boolean> {
  const [found] = await desk.read(sql`select 1
      where exists (select 1 from origins where ${origins.source_id} is not null)
        or exists (select 1 from erased_origins where ${erasedOrigins.source} = ${source})`);
  return found.length > 0;
}

const isFrom = (only: string | undefined): SQL => (only === undefined ? sql`true` : sql`${origins.source} = ${only}`);

/** The tickets that some rows' keys stand for: as their ids, as aliases, and as erased from `source`. */
export function knownByKeys(keys: readonly string[], source: string, only?: string): SQL<Known>[] {
  return [
    sql<Known>`select ${origins.source_id} as key, ${origins.source_id}, ${origins.ticket_id},
        exists (select 1 from origin_aliases
          where ${originAliases.ticket_id} = origins.${origins.ticket_id}) as superseded
      from origins where ${origins.source_id} in ${listOf(keys)} and ${isFrom(only)}`,
    sql<Known>`select alias.${originAliases.source_id} as key, origins.${origins.source_id}, ${originAliases.ticket_id},
        0 as superseded
      from origin_aliases as alias cross join origins using (${originAliases.ticket_id})
      where alias.${originAliases.source_id} in ${listOf(keys)} and ${isFrom(only)}`,
    sql<Known>`select ${erasedOrigins.source_id} as key, ${erasedOrigins.source_id}, null as ticket_id, 0 as superseded
      from erased_origins where ${erasedOrigins.source} = ${source} and ${erasedOrigins.source_id} in ${listOf(keys)}`,
  ];
}

/** The next tickets that came from rows without an id, with the beginnings of their texts. */
export function ticketsWithoutId(
  after: number,
  only: string | undefined,
  comparedCharacters: number,
  limit: number,
): SQL<
  Pick<Ticket, "created_at" | "customer_email" | "customer_name" | "order_no" | "subject" | "description"> & {
    ticket_id: number;
    source: string;
    source_id: string;
  }
> {
  return sql`select ${origins.ticket_id}, ${origins.source}, ${origins.source_id}, ${tickets.created_at},
      ${tickets.customer_email}, ${tickets.customer_name}, ${tickets.order_no},
      substr(subject, 1, ${comparedCharacters}) as subject, substr(description, 1, ${comparedCharacters}) as description
    from origins not indexed cross join tickets on ${tickets.id} = ${origins.ticket_id}
    where ${origins.ticket_id} > ${after} and ${withoutId} and ${isFrom(only)}
    order by ${origins.ticket_id} limit ${limit}`;
}

/** Each alias is a row's key, its ticket's id, and the id of the job that found it. */
export function insertAliases(aliases: readonly unknown[][]): SQL[] {
  return insertRows(originAliases, ["source_id", "ticket_id", "job_id"], aliases, sql`on conflict do nothing`);
}
