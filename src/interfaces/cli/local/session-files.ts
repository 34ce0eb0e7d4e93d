// workerd keeps an SQLite file for each object, and leaves it behind when the object deletes all that it stored.
import { globSync } from "node:fs";
import { glob, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

/** An object's file is named by its id. */
const objectFile = `${"[0-9a-f]".repeat(64)}.sqlite`;

/** A table needs a page of its own after the first, so a database of one page holds nothing. */
const pageBytes = 4096;

/** A file that workerd has only just made may not have its log yet. */
const settledMs = 5000;

/** Folds in the logs of the sessions that were open when workerd was stopped. It must not be running. */
export function closeSessionFiles(folder: string): void {
  for (const log of globSync(`${objectFile}-wal`, { cwd: folder })) {
    using database = new DatabaseSync(join(folder, log.slice(0, -"-wal".length)));
    database.exec("pragma wal_checkpoint(truncate)");
  }
}

/** Removes the empty files that workerd has closed. A session's id is never given out again, so none is written again. */
export async function removeEndedSessions(folder: string, now: number): Promise<void> {
  const names = new Set(await Array.fromAsync(glob(`${objectFile}*`, { cwd: folder })));
  for (const name of names) {
    if (!name.endsWith(".sqlite") || names.has(`${name}-wal`)) continue;
    const { size, mtimeMs } = await stat(join(folder, name));
    if (size <= pageBytes && now - mtimeMs > settledMs) await rm(join(folder, name));
  }
}
