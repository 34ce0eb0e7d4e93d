import type * as z from "zod";
import type { Desk } from "../../store/desk/desk.ts";
import type { FailedDelivery, OutboxCounts } from "../../store/outbox/health.ts";
import { type delivery, deliveryView } from "../tickets/detail/correspondence.ts";

export interface OutboxHealth extends OutboxCounts {
  failures: (z.output<typeof delivery> & Pick<FailedDelivery, "ticket_no">)[];
}

export function outboxHealth(desk: Desk, [counts]: OutboxCounts[], failures: FailedDelivery[]): OutboxHealth {
  return {
    ...(counts ?? { waiting: 0, retrying: 0, failed: 0 }),
    failures: failures.map((row) => ({ ticket_no: row.ticket_no, ...deliveryView(desk.settings.time_zone, row) })),
  };
}
