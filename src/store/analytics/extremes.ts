import type { SQL } from "drizzle-orm";
import type { Period } from "../../model/time/period.ts";
import { tickets } from "../schema/tickets.ts";
import { sql } from "../sql/tag.ts";

type Extremes = SQL<{ min: number | null; max: number | null }>;

/** Walks the index of durations inwards from both ends, so that only the outermost buckets are read. */
export function extremes(shortest: number, longest: number, period?: Period): Extremes {
  const within =
    period && sql`and ${tickets.resolved_at} >= ${period.start} and ${tickets.resolved_at} < ${period.end}`;
  const first = (bound: SQL, order: SQL): SQL => sql`(select ${tickets.resolution_seconds}
      from tickets indexed by tickets_by_resolution where ${bound} and ${tickets.resolution_seconds} >= 0 ${within}
      order by ${tickets.resolution_seconds} ${order} limit 1)`;
  return sql`select ${first(sql`${tickets.resolution_seconds} >= ${shortest}`, sql`asc`)} as min,
    ${first(sql`${tickets.resolution_seconds} <= ${longest}`, sql`desc`)} as max`;
}
