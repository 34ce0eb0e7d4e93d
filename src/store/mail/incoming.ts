import type { SQL } from "drizzle-orm";
import { maxBodyLength } from "../../model/fields/inputs.ts";
import type { Ticket } from "../../model/tickets/ticket.ts";
import { thisChange } from "../changes/log.ts";
import type { ReceivedMail } from "../schema/delivery.ts";
import { mails } from "../schema/delivery.ts";
import type { Message } from "../schema/tickets.ts";
import { db } from "../sql/builder.ts";
import { guard, listOf } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";

/** The stored mails that one with this Message-ID and digest may be a copy of. */
export function possibleTwins(messageId: string, digest: string): SQL<{ digest: string | null; key: string | null }> {
  return sql`select digest, key
    from mails left join attachments using (id) where message_id = ${messageId} and (digest = ${digest} or digest is null)
    order by digest is null limit ${maxCompared}`;
}

const maxCompared = 5;

/** For a commit's `also`. It loses the race to another delivery of the same mail. */
export function insertMail(mail: Omit<ReceivedMail, "change_id">): Statement[] {
  return [
    guard(sql`not exists (select 1 from mails where message_id = ${mail.message_id} and digest = ${mail.digest})`),
    db.insert(mails).values({ ...mail, change_id: thisChange }),
  ];
}

/** The desk's mails and the received ones that some Message-IDs name, and the tickets of a confirmed address. */
export function threadCandidates(messageIds: readonly string[], confirmed: string | undefined) {
  const references = listOf(messageIds);
  const deliveries = listOf(messageIds.flatMap((id) => /^msg_[0-9a-f]{32}(?=@)/.exec(id) ?? []));
  return [
    sql<Referred>`select ticket_no, customer_email, recipient as address, outbox.id as delivery_id
      from outbox cross join tickets on tickets.id = ticket_id
      where (outbox.id in ${deliveries} or message_id in ${references}) and recipient is not null
      order by change_id desc`,
    sql<ReferredMail>`select ticket_no, customer_email, sender as address, opened_by, addresses
      from mails cross join tickets on tickets.id = ticket_id where message_id in ${references}
      order by change_id desc limit ${maxReferred}`,
    sql<Thread>`select ticket_no from tickets where customer_key = ${confirmed ?? null}
      order by position desc limit ${maxOwnTickets}`,
  ] as const;
}

/** The latest public messages of some tickets, and their descriptions, with that of one ticket first. */
export function publicTexts(ids: readonly number[], ticketNo: string) {
  const family = listOf(ids);
  return [
    sql<Pick<Message, "kind" | "body">>`select kind, substr(body, 1, ${maxBodyLength}) as body from messages
      where ticket_id in ${family} and kind != 'note' order by id desc limit ${maxQuotable}`,
    sql<
      Pick<Ticket, "ticket_no" | "description">
    >`select ticket_no, substr(description, 1, ${maxBodyLength}) as description
      from tickets where id in ${family} order by ticket_no = ${ticketNo} desc limit ${maxQuotable}`,
  ] as const;
}

const maxOwnTickets = 200;

const maxReferred = 100;

const maxQuotable = 20;

export interface Thread {
  ticket_no: string;
  /** The latest of the desk's mails that is referred to. */
  delivery_id?: string | null;
}

/** A mail of a thread, with the address that it went to or came from. */
interface Referred extends Thread {
  address: string;
  customer_email: string | null;
}

type ReferredMail = Referred & Pick<ReceivedMail, "opened_by" | "addresses">;
