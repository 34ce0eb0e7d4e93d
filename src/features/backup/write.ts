import { DeskError } from "../../model/errors/desk-error.ts";
import { isLost, pageAt } from "../../store/backup/snapshot.ts";
import { carried, carriedName, type Row } from "../../store/backup/tables.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { undoImportAction } from "../../store/import/history.ts";
import { runningJob } from "../../store/jobs/running.ts";
import { tickets } from "../../store/schema/tickets.ts";
import type { Step } from "../jobs/jobs.ts";
import { addPart, partBudget } from "../transfer/downloads.ts";
import { ArchiveWriter } from "./archive.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { BackupState, Copying } from "./state.ts";

const maxRestarts = 10;
const entriesPerStep = 300;
const tables = carried.filter(({ small }) => !small);

/** An undo deletes rows in each of its steps, so no moment would last. */
async function waitsForUndo(desk: Desk): Promise<boolean> {
  const [[undo]] = await desk.read(runningJob(undoImportAction));
  if (undo) await scheduler.wait(500);
  return Boolean(undo);
}

async function copyFiles(desk: Desk, rows: readonly Row[], archive: ArchiveWriter, state: BackupState): Promise<void> {
  for (const { key } of rows) {
    const object = await desk.env.FILES.get(String(key));
    if (object) archive.add(`files/${key}`, await object.bytes());
    state[object ? "files" : "missing_files"]++;
  }
}

function fromTheStart(state: BackupState): BackupState {
  if (state.restarts === maxRestarts) {
    throw new DeskError("backup_overtaken");
  }
  const file = { ...state.file, parts: 0, bytes: 0 };
  return { file, restarts: state.restarts + 1, tickets: 0, files: 0, missing_files: 0 };
}

/** Row ids stand in for counts, which would take a scan. */
function progressOf({ moment, table, cursor }: Copying): { progress: number; total: number } {
  const upTo = (end: number): number =>
    tables.slice(0, end).reduce((sum, table) => sum + (moment.lastRows[carriedName(table)] ?? 0), 0);
  return { progress: upTo(table) + cursor.after, total: upTo(tables.length) };
}

/** Writes the next part of the file. */
export async function backupStep(desk: Desk, { state, checkpoint }: Step<BackupState>): Promise<void> {
  if (!state.copying && (await waitsForUndo(desk))) return;
  const archive = new ArchiveWriter(state.copying?.moment.at ?? desk.now, state.copying?.checksum);
  const moment = state.copying?.moment ?? (await takeSnapshot(desk, archive));
  let { table, cursor } = state.copying ?? { table: 0, cursor: { after: 0 } };
  const remaining = tables.slice(table);
  const next = { ...state };
  for (let pages = 0; pages < partBudget.pages; pages++) {
    const source = tables[table];
    if (!source || archive.bytes >= partBudget.bytes || archive.entries >= entriesPerStep) break;
    const page = await pageAt(desk, moment, source, cursor);
    if (source.folder) await copyFiles(desk, page.rows, archive, next);
    if (source.table === tickets) next.tickets += page.rows.length;
    archive.addRows(carriedName(source), cursor.after, page.rows);
    [table, cursor] = page.last ? [table + 1, { after: 0 }] : [table, page.next];
  }
  if (await isLost(desk, moment, remaining)) {
    return void (await desk.write(...checkpoint({ state: fromTheStart(state), progress: 0 })));
  }
  const done = table === tables.length;
  if (done) archive.end();
  const copying = { moment, table, cursor, checksum: archive.checksum };
  const file = await addPart(desk, state.file, archive.pieces, done);
  await desk.write(...checkpoint({ state: { ...next, file, copying }, ...progressOf(copying), done }));
}
