import { requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { logChange } from "../changes/log.ts";
import type { Desk } from "../desk/desk.ts";
import { changes } from "../schema/changes.ts";
import { isLostRace } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import type { Commit } from "./effects.ts";
import { effects } from "./effects.ts";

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
  const consequences = effects.map((effect) => effect(desk, change));
  const nonce = crypto.randomUUID().slice(-12);
  const [[logged], ...rows] = await desk
    .write(
      logChange(desk, change, nonce),
      ...consequences.flatMap(({ statements = [] }) => statements),
      ...(change.also ?? []),
    )
    .catch(async (error: unknown): Promise<[{ id: number }[]]> => [await findCommitted(desk, error, nonce)]);
  for (const { statements = [], afterwards } of consequences) {
    const own = rows.splice(0, statements.length);
    afterwards?.(own);
  }
  if (!logged) throw new Error("The change log returned no id");
  return logged.id;
}
