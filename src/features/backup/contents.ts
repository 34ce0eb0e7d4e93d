import { DeskError } from "../../model/errors/desk-error.ts";
import { quoted } from "../../model/wording/phrase.ts";
import { type Carried, carried, carriedColumns, carriedName, type Row } from "../../store/backup/tables.ts";
import { dataFormat } from "../../store/desk/data-format.ts";
import { type Entry, type Manifest, manifestSchema, valuesIn } from "./archive.ts";

export type Content = { key: string } | { target: Carried; rows: Row[] };

const tooNew = (unknownPart: string): DeskError => new DeskError("backup_too_new", { unknownPart });

export function manifestIn(entry: Entry): Manifest {
  const [manifest] = valuesIn(entry);
  if (Number(manifest?.version) > dataFormat) throw tooNew(`format version ${Number(manifest?.version)}`);
  const { data, error } = manifestSchema.safeParse(manifest);
  if (data) return data;
  throw error.issues[0]?.code === "unrecognized_keys" ? tooNew("a setting") : new DeskError("backup_damaged");
}

/** What an entry between the manifest and the checksum holds: a file, or rows of a table. */
export function contentOf(entry: Entry): Content {
  const [, key] = /^files\/(.+)/.exec(entry.path) ?? [];
  if (key && carried.some(({ folder }) => folder && key.startsWith(folder))) return { key };
  const target = carried.find((table) => entry.path.startsWith(`tables/${carriedName(table)}/`));
  if (!target) throw tooNew(quoted(entry.path));
  const rows = valuesIn(entry);
  const known = carriedColumns(target);
  const stray = Object.keys(rows[0] ?? {}).find((name) => !known.includes(name));
  if (stray) throw tooNew(`the column ${quoted(stray)} in ${carriedName(target)}`);
  return { target, rows };
}
