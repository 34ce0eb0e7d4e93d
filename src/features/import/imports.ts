import * as z from "zod";
import { requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { fingerprint } from "../../model/fingerprint.ts";
import type { Phrase } from "../../model/wording/phrase.ts";
import { forProgram } from "../../model/wording/phrase.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { jobById, lastChangeOfJob, noSuchJobYet } from "../../store/jobs/rows.ts";
import { readJob, startJob } from "../jobs/jobs.ts";
import { openUpload, removeUpload, uploadId } from "../transfer/uploads.ts";
import { readDetails } from "./details.ts";
import { limits } from "./limits.ts";
import { type ImportOptions, importOptions } from "./options.ts";
import { type ImportReport, noDetails, worded } from "./report.ts";
import { parseRules } from "./rows/rules.ts";
import { type ImportState, importKind, noCounts } from "./state.ts";

export const importRequest = importOptions.extend({
  upload_id: uploadId,
  keep_upload: z.boolean().default(false).describe("Keeps the file for another run, for a day at most."),
});

/** Starts importing an upload, and gives the job's id. */
export async function startImport(desk: Desk, request: z.output<typeof importRequest>, id?: string): Promise<string> {
  requireScope(desk.caller, "admin");
  const { upload_id: upload, keep_upload: keepUpload, ...options } = request;
  const { size } = await openUpload(desk.env, upload);
  try {
    if (size > limits.fileBytes) throw new DeskError("import_too_large", { bytes: limits.fileBytes });
    parseRules(options.map);
  } catch (error) {
    if (!keepUpload) await removeUpload(desk.env, upload);
    throw error;
  }
  const state: ImportState = {
    upload,
    keepUpload,
    options: { ...options, time_zone: options.time_zone ?? desk.settings.time_zone },
    zoneAssumed: options.time_zone === undefined,
    phase: "reading",
    rows: 0,
    position: 0,
    counts: noCounts,
  };
  return startJob(desk, importKind, state, id ? [noSuchJobYet(id)] : [], id);
}

/** Reads a dry run's file again, with other options or for real. Asking twice for the same gives the same job. */
export async function followDryRun(desk: Desk, dryRunId: string, options: ImportOptions): Promise<string> {
  const { state } = await readJob<ImportState>(desk, dryRunId);
  const id = fingerprint(dryRunId, options);
  const [[twin]] = await desk.read(jobById(id));
  if (!twin) return startImport(desk, { ...options, upload_id: state.upload, keep_upload: options.dry_run }, id);
  // An attempt that lost the race has put off the job's alarm.
  if (twin.status === "running") await desk.env.JOBS.getByName(id).wake();
  return id;
}

/** An import's progress or, once it has ended, its result. */
export async function readImport(
  desk: Desk,
  id: string,
  say: (phrase: Phrase) => string = forProgram,
): Promise<ImportReport> {
  const { kind, status, error, progress, state } = await readJob<ImportState>(desk, id);
  if (kind !== importKind) throw new DeskError("no_import", { id });
  const { options, plan, phase, rows } = state;
  const report: ImportReport = {
    job_id: id,
    status: state.asks ? "needs_answers" : status,
    error: error ?? undefined,
    dry_run: options.dry_run,
    phase,
    percent: progress,
    rows,
    // Until its check is over, a real run has only imagined what it counts.
    ...(phase === "checking" && !options.dry_run && status !== "done" ? noCounts : state.counts),
    source: plan?.source,
    time_zone: options.time_zone,
    date_order: plan?.date_order,
    ...worded(noDetails, say),
  };
  if (status === "running") return report;
  // The job deletes it too, a moment later: whoever is told that it has ended can rely on the file being gone.
  if (!state.keepUpload) await removeUpload(desk.env, state.upload);
  const [[last]] = await desk.read(lastChangeOfJob(id));
  const details = await readDetails(desk.env, id);
  return { ...report, change_id: last?.id ?? undefined, ...(details && worded(details, say)) };
}
