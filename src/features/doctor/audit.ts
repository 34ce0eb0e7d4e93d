import { counterNames } from "../../model/rollups/counters.ts";
import { derive } from "../../model/tickets/derived.ts";
import { differences } from "../../model/tickets/edit.ts";
import type { TicketFacts } from "../../model/tickets/ticket.ts";
import { newestChange } from "../../store/changes/log.ts";
import type { Desk } from "../../store/desk/desk.ts";
import type { AuditedItem, CellKey, CellRow } from "../../store/doctor/audit.ts";
import { nextAudited, pageAfter, rowsPerStep, ticketsPerStep } from "../../store/doctor/audit.ts";
import type { Tally } from "../../store/rollups/tally.ts";
import { countTicket, newTally } from "../../store/rollups/tally.ts";
import { derivedNames } from "../../store/schema/tickets.ts";
import { newestTicket, ticketFrom } from "../../store/tickets/load.ts";
import { added, type Checksums, countsEntry, durationsEntry, type Entry, entriesOf, isAfter } from "./checksum.ts";

/**
 * Compares the rollups with the tickets, and writes to neither. No snapshot outlasts a batch, so it adds up the rollups
 * page by page and notes the version of each. Then it takes each ticket away, as the change log says it was at the time.
 */
export interface Audit {
  revision: string;
  /** The rows after each key were read at that version of the desk. */
  pages: { after: CellKey; version: number }[];
  /** The last row read; null once all are. */
  after: CellKey | null;
  /** The last ticket taken away, and the last that the rollups can have counted. */
  through: number;
  last: number;
  /** Zero for every dimension in the end, if the rollups are right. */
  balance: Checksums;
}

const startOf = (table: CellKey[0]): CellKey => [table, "", "", 0, ""];

export function startAudit(desk: Desk): Audit {
  return { revision: desk.state.revision, pages: [], after: startOf("rollups"), through: 0, last: 0, balance: {} };
}

function entryOf(row: CellRow): Entry {
  if ("measure" in row) return durationsEntry(["histograms", row.dimension, row.measure, row.day, row.value], row);

  const counts = counterNames.map((name) => row[name]);
  return countsEntry(["rollups", row.dimension, "", row.day, row.value], counts);
}

export async function addRollups(desk: Desk, audit: Audit, after: CellKey): Promise<Audit> {
  const [rows, [change], [ticket]] = await desk.read(pageAfter(desk, after), newestChange, newestTicket);
  const entries = rows.map(entryOf);
  const version = change?.id ?? 0;
  return {
    ...audit,
    pages: audit.pages.at(-1)?.version === version ? audit.pages : [...audit.pages, { after, version }],
    after: entries[rowsPerStep[after[0]] - 1]?.key ?? (after[0] === "rollups" ? startOf("histograms") : null),
    last: Math.max(audit.last, ticket?.id ?? 0),
    balance: added(audit.balance, entries, 1),
  };
}

/** What some tickets had put into each page when it was read. `items` are their changes since, the newest first. */
function contributions(desk: Desk, { pages }: Audit, tickets: Map<number, TicketFacts>, items: AuditedItem[]): Entry[] {
  const count = (tally: Tally, id: number, sign: 1 | -1): void => {
    const ticket = tickets.get(id);
    if (ticket) countTicket(tally, ticket, derive(id, ticket, desk.settings), sign);
  };
  const present = newTally(desk.state);
  for (const id of tickets.keys()) count(present, id, 1);
  // By the first page that holds the change: the pages before it need it taken back.
  const takenBack = new Map<number, Tally>();
  for (const { change_id, ticket_id, before } of items) {
    const page = pages.findIndex(({ version }) => version >= change_id);
    const tally = takenBack.get(page) ?? newTally(desk.state);
    takenBack.set(page, tally);
    count(tally, ticket_id, -1);
    if (before === null) tickets.delete(ticket_id);
    else tickets.set(ticket_id, { ...tickets.get(ticket_id), ...JSON.parse(before) });
    count(tally, ticket_id, 1);
  }
  const corrections = [...takenBack].flatMap(([page, tally]) => {
    const seenAfter = pages[page]?.after;
    return entriesOf(tally).filter(({ key }) => !seenAfter || !isAfter(key, seenAfter));
  });
  return [...entriesOf(present), ...corrections];
}

/** Undefined if a ticket has been removed since the audit began, as the log does not keep what that one was. */
export async function takeAwayTickets(
  desk: Desk,
  audit: Audit,
): Promise<{ audit: Audit; count: number; wrongClocks: string[] } | undefined> {
  const [rows, items] = await desk.read(...nextAudited(audit.through, audit.last, audit.pages[0]?.version ?? 0));
  if (items.some(({ removed }) => removed)) return undefined;
  const tickets = rows.map(ticketFrom);
  const entries = contributions(desk, audit, new Map(tickets.map((ticket) => [ticket.id, ticket])), items);
  return {
    audit: {
      ...audit,
      through: rows[ticketsPerStep - 1]?.id ?? audit.last,
      balance: added(audit.balance, entries, -1),
    },
    count: tickets.length,
    wrongClocks: tickets
      .filter((ticket) => differences(derivedNames, ticket, derive(ticket.id, ticket, desk.settings)).length > 0)
      .map(({ ticket_no }) => ticket_no),
  };
}
