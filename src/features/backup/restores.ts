import { DeskError } from "../../model/errors/desk-error.ts";
import { requireEmptyDesk } from "../../store/backup/restore.ts";
import { type Desk, withDesk } from "../../store/desk/desk.ts";
import { runningJob } from "../../store/jobs/running.ts";
import { type JobKind, startJob } from "../jobs/jobs.ts";
import { openUpload, removeUpload } from "../transfer/uploads.ts";
import { type RestoreState, restoreKind } from "./state.ts";

/** Starts restoring an uploaded backup, and gives the job's id. */
export async function startRestore(desk: Desk, upload: string): Promise<string> {
  const guards = await requireEmptyDesk(desk).catch(async (error: unknown) => {
    if (error instanceof DeskError && error.fault === "conflict") await removeUpload(desk.env, upload);
    throw error;
  });
  await openUpload(desk.env, upload);
  const state: RestoreState = { upload, phase: "checking", cursor: { after: 0 }, checksum: "", tickets: 0, files: 0 };
  return startJob(desk, restoreKind, state, guards);
}

/** Half a desk is of no use, so another job takes out what was written and opens the desk again. */
async function abandon(desk: Desk, state: RestoreState): Promise<void> {
  const [running] = await desk.read(runningJob(restoreKind));
  if (!desk.state.restoring || running.length > 0) return;
  const mustFinish = "it takes out what an unfinished restore wrote";
  await startJob<RestoreState>(desk, restoreKind, { ...state, phase: "clearing", abandoned: true, mustFinish });
}

export const restoreJob: JobKind<RestoreState> = {
  kind: restoreKind,
  step: async (desk, step) => (await import("./read.ts")).restoreStep(desk, step),
  async cleanUp(env, state, visit) {
    if (state.closed && state.phase !== "done") await withDesk(visit, (desk) => abandon(desk, state));
    await removeUpload(env, state.upload);
  },
};
