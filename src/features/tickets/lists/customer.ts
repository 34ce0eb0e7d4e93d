import { requireScope } from "../../../model/access/caller.ts";
import { pageOf, placeOf } from "../../../model/cursor.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { brief } from "../../../model/text.ts";
import { rounded } from "../../../model/time/duration.ts";
import { formatInstant } from "../../../model/time/zone.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { customerQueries } from "../../../store/lists/customer.ts";
import { type Page, type Paging, rowView } from "./page.ts";

export interface Customer extends Page {
  names: string[];
  /** More than one means that a name was looked up which several customers share. */
  emails: string[];
  order_nos: string[];
  backlog: number;
  first_ticket_at: string | null;
  last_ticket_at: string | null;
  satisfaction: { average: number | null; count: number };
}

/** A customer, by e-mail address or by name, with their tickets newest first. */
export async function readCustomer(desk: Desk, request: Paging & { customer: string }): Promise<Customer> {
  requireScope(desk.caller, "read");
  const { customer, cursor, limit } = request;
  const before = cursor === undefined ? undefined : placeOf(customer, cursor);
  const [rows, [summary]] = await desk.read(...customerQueries(desk, customer, limit, before));
  if (!summary?.total) {
    throw new DeskError("no_customer", { customer });
  }
  const [shown, more] = pageOf(rows, limit, customer, (last) => last.position);
  const list = (json: string): string[] => JSON.parse(json).map((value: string) => brief(value, 254));
  return {
    names: list(summary.names),
    emails: list(summary.emails),
    order_nos: list(summary.orders),
    backlog: summary.backlog,
    first_ticket_at: formatInstant(desk.settings.time_zone, summary.first_at),
    last_ticket_at: formatInstant(desk.settings.time_zone, summary.last_at),
    satisfaction: { average: rounded(summary.average), count: summary.ratings },
    total: summary.total,
    tickets: shown.map((row) => rowView(desk, row)),
    ...more,
  };
}
