import { sql } from "drizzle-orm";
import * as z from "zod";
import { requireScope } from "../auth/caller.ts";
import type { Ticket } from "../db/schema/tickets.ts";
import type { Desk } from "../desk/desk.ts";
import { formatInstant } from "../time/zone.ts";
import { attachment, attachmentsOf, attachmentView, type ShownAttachment } from "./attachment-rows.ts";
import { conversation, conversationView, newestMessages, type Reading } from "./conversation.ts";
import { correspondence, correspondenceOf, correspondenceView } from "./correspondence.ts";
import { noSuchTickets, type StoredTicket, ticketFrom, ticketNo } from "./load.ts";
import { paging, ticketRow } from "./page.ts";
import { slaClock, slaClockOf } from "./sla.ts";
import { idOfSurvivor } from "./survivors.ts";
import { brief, cleanText, untrusted } from "./text.ts";

const maxOtherTickets = 5;
const maxMergedBytes = 20_000;

const text = z.string().nullable();

export const detailRequest = z.object({ ticket_no: ticketNo, cursor: paging.cursor.describe("For older messages") });

const otherTicket = ticketRow.pick({ ticket_no: true, subject: true, status: true, created_at: true });

export const detail = ticketRow.omit({ excerpt: true }).extend({
  description: untrusted.nullable(),
  customer_email: untrusted.nullable(),
  channel: text,
  tags: z.array(z.string()),
  order_no: text,
  product: text,
  carrier: text,
  first_reply_at: text,
  resolved_at: text,
  satisfaction_comment: untrusted.nullable(),
  custom_fields: z.array(z.object({ name: z.string(), value: untrusted })).optional(),
  sla: z.object({ first_reply: slaClock, resolution: slaClock }),
  message_count: z.number(),
  ...conversation.shape,
  merged: z
    .array(z.object({ ticket_no: z.string(), subject: untrusted.nullable(), description: untrusted.nullable() }))
    .optional()
    .describe("The duplicates whose numbers lead here."),
  attachments: z.array(attachment).optional().describe("Newest first."),
  ...correspondence.shape,
  other_tickets: z.array(otherTicket).describe("The same customer's latest."),
});

export type Detail = z.output<typeof detail>;

type StoredOther = Pick<Ticket, "ticket_no" | "subject" | "status" | "created_at">;
type StoredDuplicate = Pick<Ticket, "id" | "ticket_no" | "subject" | "description" | "message_count">;

type Exchanges = { messages: string; correspondence: string | null };

const ownCorrespondence = correspondenceOf("ticket_id = t.id");

/** The duplicates of a ticket, and the newest messages and mail of them all. */
async function withDuplicates(
  desk: Desk,
  id: number,
  request: z.output<typeof detailRequest>,
): Promise<[StoredDuplicate[], Exchanges | undefined]> {
  const family = `ticket_id in (select id from tickets where id = ${id} or merged_into = ${id})`;
  const [duplicates, [newest]] = await desk.read(
    sql<StoredDuplicate>`select id, ticket_no, subject, description, message_count from tickets where merged_into = ${id}`,
    sql<Exchanges>`select ${newestMessages(sql.raw(family), request)} as messages, ${correspondenceOf(family)} as correspondence`,
  );
  return [duplicates, newest];
}

export async function ticketDetail(desk: Desk, request: Reading): Promise<Detail> {
  requireScope(desk.caller, "read");
  const row = await desk.readRow(sql<
    StoredTicket & { absorbed: number } & Exchanges & Record<"others" | "files", string>
  >`select t.*,
    ${newestMessages(sql`ticket_id = t.id`, request)} as messages,
    (select json_group_array(json_object('ticket_no', ticket_no, 'subject', subject, 'status', status, 'created_at', created_at))
      from (select ticket_no, subject, status, created_at from tickets
        where customer_key = t.customer_key and id != t.id and +merged_into is null
        order by position desc limit ${maxOtherTickets})) as others,
    ${attachmentsOf(sql`t.id`)} as files,
    ${ownCorrespondence} as correspondence,
    exists (select 1 from tickets where merged_into = t.id) as absorbed
    from tickets as t where id = ${idOfSurvivor(request.ticket_no)}`);
  if (!row) throw noSuchTickets([request.ticket_no]);
  const ticket = ticketFrom(row);
  const [duplicates, exchanges = row] = row.absorbed ? await withDuplicates(desk, row.id, request) : [[]];
  const others: StoredOther[] = JSON.parse(row.others);
  const files: ShownAttachment[] = JSON.parse(row.files);
  const time = (instant: number | null): string | null => formatInstant(desk.settings.time_zone, instant);
  return {
    ticket_no: ticket.ticket_no,
    subject: cleanText(ticket.subject),
    description: cleanText(ticket.description),
    status: ticket.status,
    priority: ticket.priority,
    issue_type: cleanText(ticket.issue_type),
    assignee: cleanText(ticket.assignee),
    customer_name: cleanText(ticket.customer_name),
    customer_email: cleanText(ticket.customer_email),
    channel: cleanText(ticket.channel),
    tags: ticket.tags.map((tag) => cleanText(tag)),
    order_no: cleanText(ticket.order_no),
    product: cleanText(ticket.product),
    carrier: cleanText(ticket.carrier),
    created_at: time(ticket.created_at),
    first_reply_at: time(ticket.first_reply_at),
    resolved_at: time(ticket.resolved_at),
    satisfaction_score: ticket.satisfaction_score,
    satisfaction_comment: cleanText(ticket.satisfaction_comment),
    ...(ticket.custom_fields && {
      custom_fields: Object.entries(ticket.custom_fields).map(([name, value]) => ({
        name: cleanText(name),
        value: cleanText(value),
      })),
    }),
    sla: { first_reply: slaClockOf(desk, ticket, "first_reply"), resolution: slaClockOf(desk, ticket, "resolution") },
    message_count: duplicates.reduce((count, { message_count }) => count + message_count, ticket.message_count),
    ...conversationView(desk.settings.time_zone, exchanges.messages, request, duplicates),
    ...(duplicates.length > 0 && {
      merged: duplicates.map(({ ticket_no, subject, description }) => ({
        ticket_no,
        subject: brief(subject, 100),
        description: brief(description, Math.floor(maxMergedBytes / duplicates.length)),
      })),
    }),
    ...(files.length > 0 && { attachments: files.map(attachmentView) }),
    ...correspondenceView(desk.settings.time_zone, exchanges.correspondence),
    other_tickets: others.map((other) => ({
      ...other,
      subject: brief(other.subject, 100),
      created_at: time(other.created_at),
    })),
  };
}
