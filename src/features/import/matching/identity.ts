import type { Ticket } from "../../../model/tickets/ticket.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { ownSource } from "../../../store/import/history.ts";
import { erasedAmong, insertOrigins, ticketsFromSourceIds, ticketsNumbered } from "../../../store/import/origins.ts";
import type { Statement } from "../../../store/sql/statement.ts";
import { ticketFrom } from "../../../store/tickets/load.ts";
import type { Incoming } from "../rows/incoming.ts";

/** Another source's ticket with the same key. */
export interface Rival {
  ticket: Ticket;
  source: string;
  /** Its number here is not its key. */
  renumbered: boolean;
}

/** A ticket in a file, and what it is in the desk. */
export interface Match {
  incoming: Incoming;
  ticket?: Ticket;
  /** The number that a new one gets: undefined for the desk's next, null if none is free. */
  number?: string | null;
  /** It was here, and went with its customer. */
  erased?: true;
  rivals: Rival[];
  /** The sources that have had a ticket with its key erased. */
  erasedFrom: string[];
}

export const sameSecond = (one: number | null, other: number | null): boolean =>
  one === other || (one !== null && other !== null && Math.floor(one / 1000) === Math.floor(other / 1000));

/** Finds tickets by their source and their id there. */
export async function matchTickets(
  desk: Desk,
  tickets: Incoming[],
  source: string,
  alike: string[] = [],
): Promise<Match[]> {
  const keys = tickets.map(({ key }) => key);
  const ids = tickets.flatMap(({ key, hasId }) => (hasId ? key : []));
  const prefixed = (id: string): string => `${source}-${id}`;
  const [numbered, renamed, gone] = await desk.read(
    ticketsNumbered([...ids, ...ids.map(prefixed)]),
    ticketsFromSourceIds(keys),
    erasedAmong([source, ...alike], keys),
  );
  const erased = Map.groupBy(gone, ({ source_id }) => source_id);
  const byNumber = new Map(numbered.map((row) => [row.ticket_no, row]));
  const bySourceId = Map.groupBy(renamed, ({ source_id }) => source_id);
  const inFile = new Set(ids);
  return tickets.map((incoming): Match => {
    const { key, hasId } = incoming;
    const holder = hasId ? byNumber.get(key) : undefined;
    const namesakes = bySourceId.get(key) ?? [];
    const isIt = source === ownSource || (holder?.source === source && holder.source_id === null);
    const found = holder && isIt ? holder : namesakes.find((row) => row.source === source);
    const rivals = [...(holder ? [holder] : []), ...namesakes]
      .filter((row) => row !== found)
      .map((row) => ({ ticket: ticketFrom(row), source: row.source ?? ownSource, renumbered: row !== holder }));
    const match = { incoming, rivals, erasedFrom: erased.get(key)?.map((row) => row.source) ?? [] };
    if (found) return { ...match, ticket: ticketFrom(found) };
    if (match.erasedFrom.includes(source)) return { ...match, erased: true };
    if (!holder) return { ...match, number: hasId ? key : undefined };
    return { ...match, number: byNumber.has(prefixed(key)) || inFile.has(prefixed(key)) ? null : prefixed(key) };
  });
}

/** Records where new tickets came from. The desk's own numbers need no record. */
export function recordOrigins(source: string, created: readonly [id: number, Match][]): Statement[] {
  const rows = created
    .map(([id, { incoming, number }]) => [id, source, number === incoming.key ? null : incoming.key])
    .filter(([, , sourceId]) => source !== ownSource || sourceId !== null);
  return insertOrigins(rows);
}
