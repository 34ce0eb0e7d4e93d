import type { Settings } from "../../model/settings.ts";
import type { Snapshot } from "../../store/backup/snapshot.ts";
import type { Cursor } from "../../store/tickets/whole-tickets.ts";
import type { FileJob } from "../transfer/downloads.ts";

export interface Copying {
  moment: Snapshot;
  /** Which of the carried tables is being copied. */
  table: number;
  cursor: Cursor<number>;
  checksum: string;
}

export interface BackupState extends FileJob {
  copying?: Copying;
  restarts: number;
  files: number;
  /** Files that the desk lists and R2 does not have. */
  missing_files: number;
}

export const restoreKind = "restore";

export interface RestoreState {
  upload: string;
  phase: "checking" | "clearing" | "loading" | "indexing tickets" | "indexing documents" | "done";
  /** An offset in the file, or the last id that was indexed. */
  cursor: Cursor<number>;
  checksum: string;
  tickets: number;
  files: number;
  made_at?: string;
  /** Once done: that sending is off, and how to turn it on. */
  note?: string;
  /** Set once the desk has been closed to writes: its own settings, and the change that closed it. */
  closed?: { settings: Settings; demo: boolean; change_id: number };
  /** This job only empties the desk again, after a restore that failed or was cancelled. */
  abandoned?: true;
  mustFinish?: string;
}
