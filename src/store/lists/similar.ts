import type { SQL } from "drizzle-orm";
import type { Ticket } from "../../model/tickets/ticket.ts";
import { tickets } from "../schema/tickets.ts";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { idOfSurvivor } from "../tickets/survivors.ts";
import type { StoredRow } from "./rows.ts";
import { rowColumns } from "./rows.ts";

export function ticketBeginnings(
  ids: readonly number[],
): SQL<Pick<Ticket, "ticket_no" | "subject"> & { snippet: string | null }> {
  return sql`select ticket_no, subject, substr(description, 1, 300) as snippet
    from tickets where id in ${listOf(ids)} order by id desc`;
}

export function ticketToCompare(ticketNo: string): SQL<ComparedTicket> {
  return sql`select ${comparedColumns} from tickets where id = ${idOfSurvivor(ticketNo)}`;
}

/** The tickets that look like one, and the nearest of its customer and of its order. */
export function candidatesFor(ticket: ComparedTicket, lookalikeIds: readonly number[]): SQL<ComparedTicket> {
  const relatives = (where: SQL, order: SQL): SQL =>
    sql`union select id from (select id from tickets where ${where} order by ${order} limit ${maxRelatives})`;
  const sameCustomer = sql`customer_key = ${ticket.customer_key} and position`;
  return sql`select ${comparedColumns}, ${answer} as answer from tickets
    where id != ${ticket.id} and +merged_into is null and id in (select * from ${listOf(lookalikeIds)}
      ${relatives(sql`${sameCustomer} < ${ticket.position}`, sql`position desc`)}
      ${relatives(sql`${sameCustomer} > ${ticket.position}`, sql`position`)}
      ${relatives(sql`order_no = ${ticket.order_no}`, sql`${tickets.id} desc`)})`;
}

export type ComparedTicket = StoredRow &
  Pick<Ticket, "customer_key" | "order_no"> & { text: string; answer: string | null };

const maxRelatives = 20;

const comparedColumns: SQL = sql`${rowColumns}, customer_key, order_no,
  coalesce(subject, '') || char(10) || coalesce(substr(description, 1, 1000), '') as text`;

/** The last reply among the latest messages. */
export const answer: SQL = sql`(select substr(body, 1, 1000) from (select id, kind, body from messages where ticket_id = tickets.id
  order by id desc limit 10) where kind = 'reply' order by id desc limit 1)`;
