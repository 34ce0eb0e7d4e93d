import type { Ticket, TicketFacts } from "../../model/tickets/ticket.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { ticketFrom } from "../../store/tickets/load.ts";
import type { HostDelivery, HostMail, Logged, PlacedMessage } from "../../store/upgrade/shared-tickets.ts";
import { readShared } from "../../store/upgrade/shared-tickets.ts";

/** A ticket as one change left it. */
export interface PastTicket extends TicketFacts {
  change_id: number;
  at: number;
  action: string;
  /** 1 unless the change was undone, or is an undo. */
  stands: number;
}

export type TicketWithPast = Ticket & { past: PastTicket[] };

/** A host is a ticket that others were merged into. Those are its guests, even if the merge was undone. */
export interface SharedTicket {
  host: TicketWithPast;
  guests: TicketWithPast[];
  /** Of the host and the guests, oldest first. */
  messages: PlacedMessage[];
  /** The host's. */
  mails: HostMail[];
  deliveries: HostDelivery[];
}

function withPast(ticket: Ticket, newestFirst: readonly Logged[]): TicketWithPast {
  const past: PastTicket[] = [];
  let facts: TicketFacts = ticket;
  for (const { ticket_id, before, ...change } of newestFirst) {
    if (ticket_id !== ticket.id) continue;
    past.push({ ...facts, ...change });
    facts = { ...facts, ...JSON.parse(before ?? "{}") };
  }
  return { ...ticket, past: past.reverse() };
}

export async function loadShared(desk: Desk, hostId: number): Promise<SharedTicket> {
  const { rows, log, messages, mails, deliveries } = await readShared(desk, hostId);
  const tickets = rows.map((row) => withPast(ticketFrom(row), log));
  const host = tickets.find(({ id }) => id === hostId);
  if (!host) throw new Error("A ticket went missing during the upgrade");
  return { host, guests: tickets.filter((ticket) => ticket !== host), messages, mails, deliveries };
}

/** The ticket as it was just before a change. */
export function justBefore({ past }: TicketWithPast, changeId: number): PastTicket | undefined {
  return past.findLast(({ change_id }) => change_id < changeId);
}
