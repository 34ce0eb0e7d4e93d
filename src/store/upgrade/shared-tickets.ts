import type { SQL } from "drizzle-orm";
import { inArray } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import { filesOfMails } from "../files/attachments.ts";
import type { Change, ChangeItem } from "../schema/changes.ts";
import { changeItems, changes } from "../schema/changes.ts";
import type { Delivery, ReceivedMail } from "../schema/delivery.ts";
import { mails, outbox } from "../schema/delivery.ts";
import { attachments } from "../schema/knowledge.ts";
import type { Message } from "../schema/tickets.ts";
import { messages, tickets } from "../schema/tickets.ts";
import { firstRowOf } from "../search/ticket-index.ts";
import { db } from "../sql/builder.ts";
import { listOf } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";

const ticketsPerLook = 20_000;

function guestsOf(host: SQL): SQL {
  return sql`select ${tickets.id} from tickets where ${tickets.merged_into} = ${host}
    union
    select theirs.${changeItems.ticket_id} from change_items as own
    cross join changes on changes.${changes.id} = own.${changeItems.change_id} and ${changes.action} = 'merge'
    cross join change_items as theirs on theirs.${changeItems.change_id} = own.${changeItems.change_id}
    where own.${changeItems.ticket_id} = ${host} and theirs.${changeItems.after} ->> 'merged_into' = ${host}`;
}

export type Logged = Pick<Change, "at" | "action"> &
  Pick<ChangeItem, "change_id" | "ticket_id" | "before"> & { stands: number };

export type PlacedMessage = Pick<Message, "id" | "ticket_id" | "change_id" | "kind" | "created_at">;

export type HostMail = Pick<ReceivedMail, "id" | "change_id" | "sender">;

export type HostDelivery = Pick<Delivery, "id" | "change_id" | "event" | "state"> & { recipient: string };

/** A host and its guests, with their changes and messages, and the host's mail. */
export async function readShared(desk: Desk, hostId: number) {
  const [rows] = await desk.read(
    sql<StoredTicket>`select * from tickets where ${tickets.id} in (select ${hostId} union ${guestsOf(sql`${hostId}`)})
      order by ${tickets.id}`,
  );
  const ids = listOf(rows.map(({ id }) => id));
  const [log, placed, received, deliveries] = await desk.read(
    sql<Logged>`select ${changeItems.ticket_id}, ${changeItems.change_id}, ${changes.at}, ${changes.action},
        json_remove("before", '$.description') as "before", ${changes.undoes} is null
        and not exists (select 1 from changes as undo where undo.${changes.undoes} = ${changeItems.change_id}) as stands
      from change_items cross join changes on changes.${changes.id} = ${changeItems.change_id}
      where ${changeItems.ticket_id} in ${ids} order by ${changeItems.change_id} desc`,
    sql<PlacedMessage>`select ${messages.id}, ${messages.ticket_id}, ${messages.change_id}, ${messages.kind},
        ${messages.created_at}
      from messages where ${messages.ticket_id} in ${ids} order by ${messages.id}`,
    sql<HostMail>`select ${mails.id}, ${mails.change_id}, ${mails.sender}
      from mails where ${mails.ticket_id} = ${hostId}`,
    sql<HostDelivery>`select ${outbox.id}, ${outbox.change_id}, ${outbox.event}, ${outbox.state}, ${outbox.recipient}
      from outbox where ${outbox.ticket_id} = ${hostId} and ${outbox.recipient} is not null`,
  );
  return { rows, log, messages: placed, mails: received, deliveries };
}

export const separateAction = "separate";

/** The next host with a guest under another name or address, if one is near, and else how far there is none. */
export async function nextHost(desk: Desk, after: number): Promise<{ hostId?: number; through?: number }> {
  const through = after + ticketsPerLook;
  const [[host], [more]] = await desk.read(
    sql<{
      id: number;
    }>`select ${tickets.id} from tickets as host
      where ${tickets.id} > ${after} and ${tickets.id} <= ${through}
        and exists (select 1 from tickets as guest
          where guest.${tickets.id} in (${guestsOf(sql`host.${tickets.id}`)})
            and guest.${tickets.customer_key} != coalesce(host.${tickets.customer_key}, ''))
        and not exists (select 1 from change_items
          cross join changes on changes.${changes.id} = ${changeItems.change_id}
          where ${changeItems.ticket_id} = host.${tickets.id} and ${changes.action} = ${separateAction}
            and ${changes.detail} ->> 'host' = host.${tickets.id})
      order by ${tickets.id} limit 1`,
    sql<object>`select 1 from tickets where ${tickets.id} > ${through} limit 1`,
  );
  return { hostId: host?.id, through: more && through };
}

export function bodiesOf(ids: readonly number[]): Statement<{ id: number; body: string }> {
  return db
    .select({ id: messages.id, body: messages.body })
    .from(messages)
    .where(inArray(messages.id, listOf(ids)));
}

/** Moves what some changes brought to a host, each change's to the ticket with which `targets` pairs it. */
export function moveCorrespondence(hostId: number, targets: ReadonlyMap<number, number>): SQL[] {
  const moves = sql`(select value ->> 0 as change, value ->> 1 as target
      from json_each(${JSON.stringify([...targets])}))`;
  return [
    sql`update attachments set ${attachments.ticket_id} = target
      from (${filesOfMails(sql`mails.${mails.ticket_id} = ${hostId}`)}) as files
      cross join ${moves} on change = files.change_id where attachments.${attachments.id} = files.id`,
    ...["messages", "mails", "outbox"].map(
      (table) => sql`update ${sql.raw(table)} set ${changeItems.ticket_id} = target
        from ${moves} where ${changeItems.ticket_id} = ${hostId} and ${changeItems.change_id} = change`,
    ),
  ];
}

/** Takes a ticket's messages out of the search index, except for the first few. */
export function dropMessageRows(ticketId: number, kept: number): SQL {
  return sql`delete from ticket_words
    where rowid > ${firstRowOf(ticketId)} + ${kept} and rowid < ${firstRowOf(ticketId + 1)}`;
}
