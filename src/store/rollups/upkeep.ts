import type { SQL } from "drizzle-orm";
import { derive } from "../../model/tickets/derived.ts";
import type { Edit } from "../../model/tickets/edit.ts";
import type { TicketDerived } from "../../model/tickets/ticket.ts";
import type { DeskState, Generation } from "../desk/state.ts";
import { guard } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { storeTally } from "./store.ts";
import { countTicket, newTally } from "./tally.ts";

/** What some edits do to the rollups, and the derived columns of each ticket that they leave, by id. */
export function keepUpRollups(
  state: DeskState,
  edits: readonly Edit[],
): { statements: SQL[]; derived: Map<number, TicketDerived> } {
  const derived = new Map<number, TicketDerived>();
  const count = (target: Generation, counted: readonly Edit[]): SQL[] => {
    const tally = newTally(target);
    for (const { id, before, after } of counted) {
      if (before) countTicket(tally, before, derive(id, before, target.settings), -1);
      if (!after) continue;
      const columns = derive(id, after, target.settings);
      derived.set(id, columns);
      countTicket(tally, after, columns, 1);
    }
    return storeTally(tally);
  };
  const statements = count(state, edits);
  const { rebuild } = state;
  // A rebuild never returns to a ticket, so writes keep up both generations for those that it has passed.
  if (rebuild) {
    const passed = edits.filter(({ id }) => id <= rebuild.through);
    const nearest = edits.reduce((low, { id }) => (id > rebuild.through ? Math.min(low, id) : low), Infinity);
    if (nearest < Infinity) statements.push(guard(sql`rebuilt_through < ${nearest}`));
    statements.push(...count(rebuild, passed));
  }
  return { statements, derived };
}
