import type { Desk } from "../../store/desk/desk.ts";
import { earlierImport } from "../../store/jobs/running.ts";
import type { JobKind } from "../jobs/jobs.ts";
import { removeUpload } from "../transfer/uploads.ts";
import { type ImportState, importKind } from "./state.ts";

/** Imports and their undos run one at a time, or two of the same file would each find its tickets new. */
export async function waitsItsTurn(desk: Desk, jobId: string): Promise<boolean> {
  const [[earlier]] = await desk.read(earlierImport(jobId));
  if (earlier) await scheduler.wait(500);
  return Boolean(earlier);
}

export const importJob: JobKind<ImportState> = {
  kind: importKind,
  async step(desk, step) {
    if (!step.state.plan && (await waitsItsTurn(desk, step.jobId))) return;
    await (await import("./steps.ts")).importStep(desk, step);
  },
  async cleanUp(env, { upload, keepUpload }) {
    if (!keepUpload) await removeUpload(env, upload);
  },
};
