import type { SQL } from "drizzle-orm";
import type { TicketFacts } from "../../model/tickets/ticket.ts";
import { changeItems } from "../schema/changes.ts";
import { sql } from "../sql/tag.ts";

export type LoggedValue = [ticketId: number, field: keyof TicketFacts, value: string];

/** Takes values out of tickets' histories, where they are another person's. */
export function forgetLoggedValues(values: readonly LoggedValue[]): SQL[] {
  // An update changes a row only once, so each field needs statements of its own.
  return [...Map.groupBy(values, ([, field]) => `$.${field}`)].flatMap(([path, some]) =>
    [sql`${changeItems.before}`, sql`${changeItems.after}`].map(
      (side) => sql`update change_items set ${side} = json_set(${side}, ${path}, null)
        from json_each(${JSON.stringify(some)})
        where ${changeItems.ticket_id} = value ->> 0 and ${side} ->> ${path} = value ->> 2`,
    ),
  );
}
