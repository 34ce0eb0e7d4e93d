import type { SQL } from "drizzle-orm";
import type { Ticket } from "../../model/tickets/ticket.ts";
import type { Delivery } from "../schema/delivery.ts";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { idOfTicket } from "../tickets/load.ts";

type LetterRow = Omit<Letter, "subject"> &
  Pick<Ticket, "status" | "customer_email" | "merged_into"> & { link_key: string };

export function letterFor({ id, ticket_id, change_id, recipient }: Delivery): SQL<LetterRow> {
  const family = sql`ticket_id in (select id from tickets where id = ${ticket_id} or merged_into = ${ticket_id})`;
  return sql`select ticket_no, status, customer_email, merged_into, (${linkKey(ticket_id)}) as link_key,
    (select body from messages where ticket_id = ${ticket_id} and kind = 'reply' and change_id <= ${change_id}
      order by id desc limit 1) as reply,
    (select id from outbox where ticket_id = ${ticket_id} and recipient = ${recipient}
      order by change_id limit 1) as first_delivery,
    (select json_group_array(message_id) from (select message_id from mails
      where ${family} and sender = ${recipient} and not automatic order by change_id)) as received
    from tickets where id = ${ticket_id} and exists (select 1 from outbox where id = ${id})`;
}

/** A change that created a ticket, or set its subject or its customer's address. */
export interface LoggedEdit {
  ticket_id: number;
  /** JSON, as in `change_items`. `before` is null for the change that created the ticket. */
  before: string | null;
  after: string;
  /** 1 if its author could have written to the customer anyway, and it still stands. */
  trusted: number;
  /** 1 if a mail brought it. */
  mailed: number;
  /** The ticket's values today. */
  subject: string | null;
  customer_email: string | null;
}

/** The changes that tell who worded the subjects of a ticket and of those merged into it, oldest first. */
export function subjectHistory(ticketId: number | null): SQL<LoggedEdit> {
  // Before the log recorded `may_reply`, it is known only of the owner and of work that needs the admin scope.
  return sql`select ticket_id, "before", "after", subject, customer_email,
      coalesce(may_reply, actor = 'owner' or scope = 'admin') and undoes is null
        and not exists (select 1 from changes as undo where undo.undoes = changes.id) as trusted,
      exists (select 1 from mails where ticket_id = tickets.id and change_id = changes.id) as mailed
    from tickets cross join change_items on ticket_id = tickets.id cross join changes on changes.id = change_id
    where (tickets.id = ${ticketId} or merged_into = ${ticketId}) and ("before" is null
      or json_type("after", '$.subject') is not null or json_type("after", '$.customer_email') is not null)
    order by change_items.id`;
}

/**
 * The key that a ticket's links are signed with. It ends in the last change to who the customer is, so that a link
 * which went to one person never rates another's ticket.
 */
export function linkKey(ticketId: number | null): SQL<{ link_key: string }> {
  return sql`select link_key || coalesce((select max(change_id) from tickets as named
    cross join change_items on ticket_id in (named.id, named.merged_into)
    where named.id = ${ticketId} and ("after" -> 'customer_email' is not null
      or named.customer_email is null and "after" -> 'customer_name' is not null)), '') as link_key from desk`;
}

/** Selects the addresses that have had mail about some tickets, none of it with a link to the rating page. */
export function neverAsked(numberOrIds: string | readonly number[]): SQL<{ ticket_id: number; recipient: string }> {
  const ticketIds = typeof numberOrIds === "string" ? sql`(${idOfTicket(numberOrIds)})` : listOf(numberOrIds);
  return sql`select ticket_id, recipient from outbox
    where ticket_id in ${ticketIds} and recipient is not null and +state != 'failed'
    group by ticket_id, recipient having count(payload ->> 'rate_at') = 0`;
}

/** A reply is a retry of an earlier one only while sending it again could not fare differently. */
export const repeatStillHolds = sql`not exists (select 1 from change_items as own cross join change_items as later
    on later.ticket_id = own.ticket_id and later.id > own.id where own.change_id = receipts.change_id)
  and not exists (select 1 from change_items as own cross join outbox on outbox.ticket_id = own.ticket_id
    and outbox.change_id = own.change_id where own.change_id = receipts.change_id and event = 'reply' and +state = 'failed')
  and not (result ->> 'delivery' = 'not_sent'
    and exists (select 1 from changes where id > receipts.change_id and uri = 'config://app'))`;

/** Whom the reply of a change was mailed to, and whether the ticket's address has been changed since. */
export function recipientOf(changeId: number | null): SQL<{ recipient: string | null; corrected: number }> {
  return sql`select
    (select recipient from outbox where ticket_id = own.ticket_id and change_id = own.change_id and event = 'reply') as recipient,
    exists (select 1 from change_items where ticket_id = own.ticket_id and id > own.id
      and "after" ->> 'customer_email' is not null) as corrected
    from change_items as own where change_id = ${changeId}`;
}

/** What a mail is made from. It holds one public reply and no other message, so a note cannot get into a mail. */
export interface Letter {
  ticket_no: string;
  /** Null where the ticket has none that may be mailed. */
  subject: string | null;
  /** The reply that is being sent or, for a rating request, the latest. */
  reply: string | null;
  /** The id of the first delivery to this address about this ticket. */
  first_delivery: string;
  /** JSON: the Message-IDs of the customer's mail, oldest first. */
  received: string;
}
