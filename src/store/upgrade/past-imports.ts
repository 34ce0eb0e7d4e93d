import type { SQL } from "drizzle-orm";
import { importAction } from "../import/history.ts";
import { changes } from "../schema/changes.ts";
import { jobs } from "../schema/jobs.ts";
import { sql } from "../sql/tag.ts";

/** The next imports that wrote something, and whether any of that still stands. */
export function importJobsAfter(
  after: number,
  limit: number,
): SQL<{ place: number; id: string; state: string; stands: number }> {
  const written = sql`select 1 from changes
    where ${changes.job_id} = jobs.${jobs.id} and ${changes.action} = ${importAction}`;
  return sql`select rowid as place, ${jobs.id}, ${jobs.state},
      exists (${written}
      and not exists (select 1 from changes as undo where undo.${changes.undoes} = changes.${changes.id})) as stands
    from jobs where rowid > ${after} and ${jobs.kind} = ${importAction} and exists (${written})
    order by rowid limit ${limit}`;
}
