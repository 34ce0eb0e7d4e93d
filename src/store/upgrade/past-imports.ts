import type { SQL } from "drizzle-orm";
import { importAction } from "../import/history.ts";
import { sql } from "../sql/tag.ts";

/** The next imports that wrote something, and whether any of that still stands. */
export function importJobsAfter(
  after: number,
  limit: number,
): SQL<{ place: number; id: string; state: string; stands: number }> {
  const written = sql`select 1 from changes where job_id = jobs.id and action = ${importAction}`;
  return sql`
      select rowid as place, id, state,
        exists (${written} and not exists (select 1 from changes as undo where undo.undoes = changes.id)) as stands
      from jobs where rowid > ${after} and kind = ${importAction} and exists (${written})
      order by rowid limit ${limit}`;
}
