import type { NewMessage, TicketFacts } from "../../model/tickets/ticket.ts";
import type { Desk } from "../desk/desk.ts";
import { changes } from "../schema/changes.ts";
import { messages, tickets } from "../schema/tickets.ts";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { importAction } from "./history.ts";

/** A customer's message that no reply has followed. */
export interface Unanswered extends NewMessage {
  ticket_id: number;
  change_id: number;
  imported: number;
}

/** What says whose turn it is. Neither an import nor its undo may change these over an unanswered message. */
export const turnFacts: readonly string[] = [
  "status",
  "resolved_at",
  "waiting_since",
  "pauses",
  "reopen_count",
  "merged_into",
] satisfies (keyof TicketFacts)[];

/** For each ticket whose last public message is the customer's, that message. Those of its merged duplicates count. */
export async function unansweredIn(desk: Desk, ids: readonly number[]): Promise<Map<number, Unanswered>> {
  if (ids.length === 0) return new Map();
  const [found] = await desk.read(sql<Unanswered>`select wanted.value as ticket_id, ${messages.change_id},
      ${messages.kind}, ${messages.author}, ${messages.created_at}, ${messages.body},
      (select ${changes.action} = ${importAction} from changes
        where changes.${changes.id} = ${messages.change_id}) as imported
    from ${listOf(ids)} as wanted
    cross join messages
      on messages.${messages.id} = (select max(${messages.id}) from messages
        where ${messages.kind} <> 'note'
          and ${messages.ticket_id} in (select wanted.value
            union all select ${tickets.id} from tickets where ${tickets.merged_into} = wanted.value))
    where ${messages.kind} = 'customer'`);
  return new Map(found.map((message) => [message.ticket_id, message]));
}
