import type { Snapshot } from "../../store/backup/snapshot.ts";
import { readSnapshot, rowsPerEntry } from "../../store/backup/snapshot.ts";
import { dataFormat } from "../../store/desk/data-format.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { type ArchiveWriter, type Manifest, manifestPath } from "./archive.ts";

/** Fixes the moment, and writes what has to be read in the same transaction: the manifest and the small tables. */
export async function takeSnapshot(desk: Desk, archive: ArchiveWriter): Promise<Snapshot> {
  const { snapshot, row, smallTables } = await readSnapshot(desk);
  const manifest: Manifest = {
    version: dataFormat,
    made_at: new Date(desk.now).toISOString(),
    last_change_id: snapshot.lastRows.changes ?? 0,
    last_ticket_id: row?.last_ticket_id ?? 0,
    demo: row?.demo === 1,
    settings: JSON.parse(row?.settings ?? "{}"),
  };
  archive.add(manifestPath, Buffer.from(`${JSON.stringify(manifest)}\n`));
  for (const { name, rows } of smallTables) {
    for (let from = 0; from < rows.length; from += rowsPerEntry) {
      archive.addRows(name, from, rows.slice(from, from + rowsPerEntry));
    }
  }
  return snapshot;
}
