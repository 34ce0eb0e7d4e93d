import { requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { announceChange } from "../changes/announce.ts";
import { logChange, logItems, type NewChange } from "../changes/log.ts";
import type { Desk } from "../desk/desk.ts";
import { orphanAttachments, sweepAttachments } from "../files/attachments.ts";
import { dispatch, dropCorrespondence, enqueue, type NewDelivery } from "../outbox/enqueue.ts";
import { webhookDeliveries } from "../outbox/webhook-events.ts";
import { foldLater, overgrownHistograms } from "../rollups/fold.ts";
import { keepUpRollups } from "../rollups/upkeep.ts";
import { changes } from "../schema/changes.ts";
import { indexStatements } from "../search/ticket-index.ts";
import { isLostRace } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import { unchangedSinceRead, writeRows } from "../tickets/rows.ts";

export interface Commit extends NewChange {
  /** More statements for the same transaction. In them, `thisChange` is the change's id. */
  also?: readonly Statement[];
  /** Mail to send once it has committed. Webhooks follow from the change by themselves. */
  mail?: readonly NewDelivery[];
}

/** D1 can fail after it has committed, as when the connection drops. Then the change is in the log all the same. */
async function findCommitted(desk: Desk, error: unknown, nonce: string): Promise<{ id: number }[]> {
  if (isLostRace(error)) throw error;
  const logged = sql<{
    id: number;
  }>`select ${changes.id} from changes where ${changes.id} > ${desk.state.version} and ${changes.nonce} = ${nonce}`;
  const [found] = await desk.write(logged).catch(() => []);
  if (!found?.length) throw error;
  return found;
}

/** A restore brings its own ids, which any other write would clash with. */
export async function refuseWhileRestoring(desk: Desk): Promise<void> {
  if (!desk.state.restoring) return;
  // What the isolate remembers may be out of date, which a read finds out.
  await desk.checkState();
  throw new DeskError("being_restored");
}

/** The one write path: a change and everything that follows from it, in one atomic batch. Gives the change's id. */
export async function commit(desk: Desk, change: Commit): Promise<number> {
  requireScope(desk.caller, change.scope);
  await refuseWhileRestoring(desk);
  const { edits, also = [], mail = [] } = change;
  const deliveries = [...mail, ...webhookDeliveries(desk, change)];
  const rollups = keepUpRollups(desk.state, edits);
  const orphaning = orphanAttachments(edits);
  const nonce = crypto.randomUUID().slice(-12);
  const [[logged], overgrown] = await desk
    .write(
      logChange(desk, change, nonce),
      overgrownHistograms,
      ...unchangedSinceRead(edits),
      ...logItems(edits),
      ...writeRows(edits, rollups.derived),
      ...rollups.statements,
      ...indexStatements(edits),
      ...orphaning,
      ...dropCorrespondence(edits),
      ...enqueue(desk, deliveries),
      ...also,
    )
    .catch(async (error: unknown) => [await findCommitted(desk, error, nonce), []] as [{ id: number }[], never[]]);
  announceChange(desk);
  dispatch(desk, deliveries);
  foldLater(desk, overgrown);
  if (orphaning.length) desk.waitUntil(sweepAttachments(desk.env));
  if (!logged) throw new Error("The change log returned no id");
  return logged.id;
}
