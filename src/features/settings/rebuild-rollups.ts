import { clockSettings, type Settings } from "../../model/settings.ts";
import { differences } from "../../model/tickets/edit.ts";
import { commit, refuseWhileRestoring } from "../../store/commit/commit.ts";
import { type Desk, withDesk } from "../../store/desk/desk.ts";
import { reviseDesk, updateDesk } from "../../store/desk/row.ts";
import type { Generation } from "../../store/desk/state.ts";
import { runningRebuild } from "../../store/jobs/running.ts";
import { foldLater, overgrownHistograms } from "../../store/rollups/fold.ts";
import { countNextTickets, keepOnly } from "../../store/settings.ts";
import type { Statement } from "../../store/sql/statement.ts";
import { newestTicket } from "../../store/tickets/load.ts";
import { type JobKind, startJob } from "../jobs/jobs.ts";

const ticketsPerStep = 2000;

export interface Rebuilding {
  generation: number;
  /** Whether the tickets that it has passed may carry deadlines of settings that are not in force. */
  movesClocks: boolean;
  mustFinish?: string;
}

/** Puts settings in force, with any statements that must go with them. */
export function adopt(desk: Desk, settings: Settings, also: Statement[] = []): Promise<number> {
  return commit(desk, {
    action: JSON.stringify(settings) === JSON.stringify(desk.settings) && also.length ? "rebuild" : "settings",
    scope: "admin",
    edits: [],
    uri: "config://app",
    also: [...also, reviseDesk({ settings: JSON.stringify(settings) })],
  });
}

/** The rebuild under way, unless its job has been cancelled or has failed and is yet to tidy up. */
export async function liveRebuild(desk: Desk): Promise<Generation | undefined> {
  const { rebuild } = desk.state;
  if (!rebuild) return undefined;
  const [running] = await desk.read(runningRebuild(rebuildRollups.kind, rebuild.generation));
  return running.length ? rebuild : undefined;
}

const nextGeneration = ({ state }: Desk): number => (state.rebuild ?? state).generation + 1;

/** The statement that opens a new generation of rollups, and the state with which a job fills it. */
export function beginRebuild(desk: Desk, settings: Settings): { state: Rebuilding; statement: Statement } {
  const generation = nextGeneration(desk);
  const movesClocks = desk.state.rebuild !== null || differences(clockSettings, desk.settings, settings).length > 0;
  const statement = reviseDesk({
    next_generation: generation,
    next_settings: JSON.stringify(settings),
    rebuilt_through: 0,
  });
  return { state: { generation, movesClocks }, statement };
}

/**
 * Counts every ticket again under some settings, which take effect with the new rollups in one step.
 * A small desk is done at once; a larger or a busy one gets a job, whose id is returned.
 */
export async function rebuild(desk: Desk, settings: Settings, mustFinish?: string): Promise<string | undefined> {
  await refuseWhileRestoring(desk);
  const target = { generation: nextGeneration(desk), settings };
  if (desk.attempt < 2) {
    const { work, through } = await countNextTickets(desk, target, 0, ticketsPerStep);
    if (through === undefined) return void (await adopt(desk, settings, [...work, ...keepOnly(target)]));
  }
  const { state, statement } = beginRebuild(desk, settings);
  return startJob<Rebuilding>(desk, rebuildRollups.kind, { ...state, mustFinish }, [statement]);
}

/** Gives up the settings of a rebuild that was cancelled or failed, and whatever it had worked out from them. */
async function abandon(desk: Desk, { generation, movesClocks, mustFinish }: Rebuilding): Promise<void> {
  await desk.checkState();
  if (desk.state.rebuild?.generation !== generation || (await liveRebuild(desk))) return;
  if (movesClocks && !mustFinish) {
    await rebuild(desk, desk.settings, "it puts back the deadlines that an unfinished change of settings moved");
  } else await desk.write(...keepOnly(desk.state), reviseDesk());
}

export const rebuildRollups: JobKind<Rebuilding> = {
  kind: "rebuild",
  async step(desk, { state, portion, checkpoint }) {
    const [[newest]] = await desk.read(newestTicket);
    const total = newest?.id ?? 0;
    const finished = checkpoint({ state, progress: total, total, done: true });
    const target = desk.state.rebuild;
    if (target?.generation !== state.generation) return void (await desk.write(...finished));
    const { work, through } = await countNextTickets(desk, target, target.through, portion(ticketsPerStep));
    if (through === undefined)
      return void (await adopt(desk, target.settings, [...work, ...keepOnly(target), ...finished]));
    const [overgrown] = await desk.write(
      overgrownHistograms,
      ...work,
      updateDesk({ rebuilt_through: through }),
      ...checkpoint({ state, progress: through, total }),
    );
    foldLater(desk, overgrown);
  },
  cleanUp: (_env, state, visit) => withDesk(visit, (desk) => abandon(desk, state)),
};
