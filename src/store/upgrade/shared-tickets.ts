import type { SQL } from "drizzle-orm";
import { inArray } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import { filesOfMails } from "../files/attachments.ts";
import type { Change, ChangeItem } from "../schema/changes.ts";
import type { Delivery, ReceivedMail } from "../schema/delivery.ts";
import type { Message } from "../schema/tickets.ts";
import { messages } from "../schema/tickets.ts";
import { firstRowOf } from "../search/ticket-index.ts";
import { db } from "../sql/builder.ts";
import { listOf } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";

/** A host and its guests, with their changes and messages, and the host's mail. */
export async function readShared(desk: Desk, hostId: number) {
  const [rows] = await desk.read(
    sql<StoredTicket>`select * from tickets where id in (select ${hostId} union ${guestsOf(sql`${hostId}`)}) order by id`,
  );
  const ids = listOf(rows.map(({ id }) => id));
  const [log, placed, received, deliveries] = await desk.read(
    sql<Logged>`select ticket_id, change_id, at, action, json_remove("before", '$.description') as "before",
        undoes is null and not exists (select 1 from changes as undo where undo.undoes = change_id) as stands
      from change_items cross join changes on changes.id = change_id where ticket_id in ${ids} order by change_id desc`,
    sql<PlacedMessage>`select id, ticket_id, change_id, kind, created_at from messages where ticket_id in ${ids} order by id`,
    sql<HostMail>`select id, change_id, sender from mails where ticket_id = ${hostId}`,
    sql<HostDelivery>`select id, change_id, event, state, recipient from outbox
      where ticket_id = ${hostId} and recipient is not null`,
  );
  return { rows, log, messages: placed, mails: received, deliveries };
}

export type HostMail = Pick<ReceivedMail, "id" | "change_id" | "sender">;
export type HostDelivery = Pick<Delivery, "id" | "change_id" | "event" | "state"> & { recipient: string };

export const separateAction = "separate";

export type PlacedMessage = Pick<Message, "id" | "ticket_id" | "change_id" | "kind" | "created_at">;

const ticketsPerLook = 20_000;

function guestsOf(host: SQL): SQL {
  return sql`select id from tickets where merged_into = ${host}
    union select theirs.ticket_id from change_items as own
      cross join changes on changes.id = own.change_id and action = 'merge'
      cross join change_items as theirs on theirs.change_id = own.change_id
    where own.ticket_id = ${host} and theirs."after" ->> 'merged_into' = ${host}`;
}

/** The next host with a guest under another name or address, if one is near, and else how far there is none. */
export async function nextHost(desk: Desk, after: number): Promise<{ hostId?: number; through?: number }> {
  const through = after + ticketsPerLook;
  const [[host], [more]] = await desk.read(
    sql<{ id: number }>`select id from tickets as host where id > ${after} and id <= ${through}
      and exists (select 1 from tickets as guest where guest.id in (${guestsOf(sql`host.id`)})
        and guest.customer_key != coalesce(host.customer_key, ''))
      and not exists (select 1 from change_items cross join changes on changes.id = change_id
        where ticket_id = host.id and action = ${separateAction} and detail ->> 'host' = host.id)
      order by id limit 1`,
    sql<object>`select 1 from tickets where id > ${through} limit 1`,
  );
  return { hostId: host?.id, through: more && through };
}

export type Logged = Pick<Change, "at" | "action"> &
  Pick<ChangeItem, "change_id" | "ticket_id" | "before"> & { stands: number };

export function bodiesOf(ids: readonly number[]): Statement<{ id: number; body: string }> {
  return db
    .select({ id: messages.id, body: messages.body })
    .from(messages)
    .where(inArray(messages.id, listOf(ids)));
}

/** Moves what some changes brought to a host, each change's to the ticket with which `targets` pairs it. */
export function moveCorrespondence(hostId: number, targets: ReadonlyMap<number, number>): SQL[] {
  const moves = sql`(select value ->> 0 as change, value ->> 1 as target from json_each(${JSON.stringify([...targets])}))`;
  return [
    sql`update attachments set ticket_id = target from (${filesOfMails(sql`mails.ticket_id = ${hostId}`)}) as files
      cross join ${moves} on change = files.change_id where attachments.id = files.id`,
    ...["messages", "mails", "outbox"].map(
      (table) => sql`update ${sql.raw(table)} set ticket_id = target from ${moves}
        where ticket_id = ${hostId} and change_id = change`,
    ),
  ];
}

/** Takes a ticket's messages out of the search index, except for the first few. */
export function dropMessageRows(ticketId: number, kept: number): SQL {
  return sql`delete from ticket_words where rowid > ${firstRowOf(ticketId)} + ${kept} and rowid < ${firstRowOf(ticketId + 1)}`;
}
