import type { SQL } from "drizzle-orm";
import { allTime } from "../../model/rollups/dimensions.ts";
import { dayMs, dayOf, hourMs, hourOf, startOfDay, twoDigits } from "../../model/time/zone.ts";
import type { backlogStatuses } from "../../model/wording/vocabulary.ts";
import type { Desk } from "../desk/desk.ts";
import { cellsOf } from "../rollups/queries.ts";
import { rollups } from "../schema/rollups.ts";
import { sql } from "../sql/tag.ts";
import { countedAs, createdIn, filterSql } from "../tickets/filters.ts";

export const bands = [
  ["under_1_day", 1],
  ["1_to_3_days", 3],
  ["3_to_7_days", 7],
  ["7_to_30_days", 30],
] as const;

const inBacklog = sql.raw(countedAs({ status: "backlog" }));

export type BacklogCounts = Record<
  (typeof backlogStatuses)[number] | "total" | "on_clock" | "undated" | "no_status" | `within_${number}`,
  number
>;

/**
 * Counts the backlog that was created after an instant on the same day. Whole hours come from the rollups, which have
 * none for an assignee, and whose hours are out of order on a day when the clocks change.
 */
function laterThatDay(desk: Desk, instant: number, assignee: string | undefined): SQL {
  const zone = desk.settings.time_zone;
  const day = dayOf(zone, instant);
  const [start, end] = [startOfDay(zone, day), startOfDay(zone, day + 1)];
  const oneByOne = (end: number): SQL => sql`(select count(*) from tickets indexed by tickets_by_status
      where ${filterSql(desk, { status: "backlog", assignee })} and ${createdIn({ start: instant + 1, end })})`;
  if (assignee || end - start !== dayMs) return oneByOne(end);
  const hour = hourOf(zone, instant);
  return sql`${oneByOne(start + (hour + 1) * hourMs)}
    + (select total(${inBacklog}) from rollups
      where ${rollups.generation} = ${desk.state.generation} and ${rollups.dimension} = 'hour'
        and ${rollups.day} = ${day} and ${rollups.value} > ${twoDigits(hour)} and ${rollups.value} <= '23')`;
}

/** One row: the backlog by status, and how much of it is younger than each band's limit. */
export function backlogCounts(desk: Desk, assignee?: string): SQL<BacklogCounts> {
  const cells = sql`rollups
    where ${rollups.generation} = ${desk.state.generation} and ${rollups.dimension} = ${assignee ? "assignee" : "total"}
      and ${rollups.value} = ${assignee ?? ""}`;
  const younger = bands.map(([, days]) => {
    const limit = desk.now - days * dayMs;
    return sql`(select total(${inBacklog}) from ${cells} and ${rollups.day} > ${dayOf(desk.settings.time_zone, limit)})
      + ${laterThatDay(desk, limit, assignee)} as ${sql.raw(`within_${days}`)}`;
  });
  return sql`select total(open) as open, total(in_progress) as in_progress, total(pending) as pending,
      total(${inBacklog}) as total, total(on_clock) as on_clock, total(${rollups.undated_backlog}) as undated,
      total(${sql.raw(countedAs({ status: "unknown" }))}) as no_status, ${sql.join(younger, sql`, `)}
    from ${cells} and ${rollups.day} = ${allTime}`;
}

/** Who holds the most of the backlog. */
export function workloads(
  desk: Desk,
  limit: number,
  assignee?: string,
): SQL<{ assignee: string; count: number; pending: number }> {
  return sql`select ${rollups.value} as assignee, ${inBacklog} as count, ${rollups.pending}
    from rollups where ${cellsOf(desk, "assignee", undefined, assignee || undefined)} and ${inBacklog} > 0
    order by 2 desc, ${rollups.value} limit ${limit}`;
}
