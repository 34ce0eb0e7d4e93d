import type { Edit } from "../../model/tickets/edit.ts";
import { separationWording } from "../../model/wording/separation.ts";
import { forgetLoggedValues } from "../../store/changes/forget.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { markUndelivered } from "../../store/outbox/deliveries.ts";
import { messageRow, putRows } from "../../store/search/ticket-index.ts";
import type { Statement } from "../../store/sql/statement.ts";
import type { PlacedMessage } from "../../store/upgrade/shared-tickets.ts";
import {
  bodiesOf,
  dropMessageRows,
  moveCorrespondence,
  nextHost,
  separateAction,
} from "../../store/upgrade/shared-tickets.ts";
import { planSeparation, type Separation } from "./separation.ts";
import { loadShared, type SharedTicket } from "./shared-tickets.ts";
import type { UpgradeTask } from "./task.ts";

interface Separating {
  /** The last ticket that is dealt with. */
  after: number;
  /** How many messages of the next are already indexed in their new places. */
  indexed?: number;
}

const messagesPerStep = 50;
const heldError =
  "Not sent: the ticket had several customers, and this may have been written for another. Reply again.";

/** Each message's ticket and its number there, by which the search index knows it. */
function placesOf(messages: readonly PlacedMessage[]): Map<number, [ticket: number, slot: number]> {
  const byTicket = Map.groupBy(messages, ({ ticket_id }) => ticket_id);
  return new Map([...byTicket].flatMap(([ticket, own]) => own.map(({ id }, n) => [id, [ticket, n + 1]] as const)));
}

/** The index rows of the next messages whose places change. There are none once all are written. */
async function nextIndexRows(
  desk: Desk,
  shared: SharedTicket,
  plan: Separation,
  indexed: number,
): Promise<Statement[]> {
  const [old, places] = [placesOf(shared.messages), placesOf(plan.messages)];
  const shifted = [...places].filter(([id, place]) => `${old.get(id)}` !== `${place}`).map(([id]) => id);
  const [rows] = await desk.read(bodiesOf(shifted.slice(indexed, indexed + messagesPerStep)));
  return putRows(
    rows.flatMap((row) => {
      const place = places.get(row.id);
      return place ? [messageRow(...place, row)] : [];
    }),
  );
}

/** Each ticket gets a note that says what happened. */
function editsOf(desk: Desk, { host }: SharedTicket, plan: Separation): Edit[] {
  const words = separationWording[desk.settings.language];
  const hostNote = [
    words.host,
    ...(plan.hasUnknownRatings ? [words.unknownRatings] : []),
    ...(plan.heldDeliveries.length > 0 ? [words.heldReply] : []),
  ].join("\n");
  return plan.tickets.map(({ before, after }) => {
    const body = before === host ? hostNote : words.guest(host.ticket_no);
    const message_count = plan.messages.filter(({ ticket_id }) => ticket_id === before.id).length;
    const note = { kind: "note", author: desk.caller.name, created_at: desk.now, body } as const;
    return { id: before.id, before: { ...before, message_count }, after, messages: [note] };
  });
}

function moveStatements(desk: Desk, { host }: SharedTicket, plan: Separation): Statement[] {
  const staying = plan.messages.filter(({ ticket_id }) => ticket_id === host.id).length;
  return [
    ...moveCorrespondence(host.id, plan.moves),
    markUndelivered(plan.heldDeliveries, heldError, desk.now),
    // One more than those that stay, for the note.
    dropMessageRows(host.id, staying + 1),
    ...forgetLoggedValues(plan.othersValues.map(([field, value]) => [host.id, field, value])),
  ];
}

/**
 * Version 0.1.0 merged different customers' tickets. This parts them, one survivor in each commit. The search index is
 * written first, in as many steps as it takes, so an upgrade that starts again finds the same work and repeats it.
 */
export const separateCustomers: UpgradeTask<Separating> = {
  async step(desk, { jobId, state: { after, indexed = 0 } = { after: 0 }, checkpoint }) {
    const record = (state: Separating, done = false): Statement[] => checkpoint({ state, progress: state.after, done });
    const { hostId, through } = await nextHost(desk, after);
    if (hostId === undefined) return void (await desk.write(...record({ after: through ?? after }, !through)));
    const shared = await loadShared(desk, hostId);
    const plan = planSeparation(shared, desk.now);
    if (!plan) return void (await desk.write(...record({ after: hostId })));
    const indexRows = await nextIndexRows(desk, shared, plan, indexed);
    if (indexRows.length > 0) {
      await desk.write(...indexRows, ...record({ after: hostId - 1, indexed: indexed + messagesPerStep }));
      return;
    }
    await commit(desk, {
      action: separateAction,
      scope: "admin",
      job_id: jobId,
      detail: { host: hostId },
      edits: editsOf(desk, shared, plan),
      also: [...moveStatements(desk, shared, plan), ...record({ after: hostId })],
    });
  },
};
