import type { SQL } from "drizzle-orm";
import type { Order, Ranking } from "../../model/analytics/group-ranking.ts";
import type { Metric } from "../../model/analytics/metrics.ts";
import { unionAll } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

type Valued = Pick<Metric, "sum" | "measure">;

const sortKeys: Record<Order, string[]> = {
  largest: ["size desc"],
  highest: ["value desc nulls last"],
  lowest: ["value nulls last"],
  both_ends: ["value desc nulls last", "value nulls last"],
};

/** Each group's `size` and `value` in the first window, and its size in all of them. */
function standings({ sum, measure }: Valued, order: Order): string {
  const size = "sum(iif(slot = 0, count, 0))";
  const select = (value: string, from = "cells"): string =>
    `select grp, ${size} as size, sum(count) as overall, ${value} as value from ${from}
      group by grp collate nocase having overall > 0`;
  if (sum) {
    const weighed = Object.entries(sum).map(([counter, weight]) => `${weight} * ${counter}`);
    return select(`1.0 * sum(iif(slot = 0, ${weighed.join(" + ")}, 0)) / ${size}`);
  }
  if (!measure || order === "largest") return select(size);
  // The median is the mean of the first bucket that has half of the group's durations at or below it.
  return select(
    "min(1.0 * seconds / count) filter (where slot = 0 and 2 * running >= whole)",
    `(select *, sum(count) over (own order by bucket) as running, sum(count) over own as whole
      from cells window own as (partition by slot, grp collate nocase))`,
  );
}

/**
 * A query of `cells` for every group that a ranking could keep, so that a million customers need not leave the database.
 * It can find a median only in scanned buckets, not in stored histograms.
 */
export function shortlist(metric: Valued, { order, limit, minCount }: Ranking): SQL {
  const ends = sortKeys[order].map(
    (key) => sql`select *
      from (select grp from standings
          order by size >= ${minCount} desc, ${sql.raw(key)}, size desc, overall desc,
            grp collate nocase limit ${limit})`,
  );
  return sql`with standings as (${sql.raw(standings(metric, order))}) ${unionAll(ends)}`;
}
