import type { SQL } from "drizzle-orm";
import type { MetricName } from "../../model/analytics/metrics.ts";
import type { Filters } from "../../model/fields/filters.ts";
import type { NamedDimension } from "../../model/rollups/dimensions.ts";
import type { Period } from "../../model/time/period.ts";
import type { Desk } from "../desk/desk.ts";
import { conditionOf, inBacklog } from "../rollups/conditions.ts";
import { unionAll } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { createdIn, filterSql } from "../tickets/filters.ts";

const typicalFirst = "count(*) over (partition by issue_type, product, carrier) desc, position desc";

const missedBy = (now: number): string =>
  `first_reply_met = 0 or first_reply_overdue_at < ${now} or resolution_overdue_at < ${now}`;

export interface Comparison {
  metric: MetricName;
  filters: Filters;
  period: Period;
  previous: Period;
}

/** The rest of a query for the tickets that best show a rise or a fall. `passes` picks the group. */
export function telling({ metric, period, previous }: Comparison, rose: boolean, passes: SQL, now: number): SQL {
  const created = (during: Period, condition: string, order = "position desc"): SQL =>
    sql`where ${createdIn(during)} and ${passes} and ${sql.raw(`(${condition}) order by ${order}`)}`;
  const ended = ({ start, end }: Period, condition: string, order = "resolved_at desc"): SQL =>
    sql`indexed by tickets_by_resolved where resolved_at >= ${start} and resolved_at < ${end} and ${passes}
      and ${sql.raw(`${condition} order by ${order}`)}`;
  const way = rose ? "desc" : "asc";
  const queries: Partial<Record<MetricName, SQL>> = {
    resolved: ended(rose ? period : previous, conditionOf("finished"), typicalFirst),
    backlog: rose
      ? created(period, `${inBacklog} or resolved_at >= ${period.end}`, typicalFirst)
      : ended(period, conditionOf("finished")),
    first_reply: created(period, "first_reply_seconds >= 0", `first_reply_seconds ${way}`),
    resolution: ended(period, "resolution_seconds >= 0", `resolution_seconds ${way}`),
    satisfaction: created(
      period,
      `satisfaction_score ${rose ? "> 3" : "<= 3"}`,
      `satisfaction_comment is null, row_number() over (partition by satisfaction_comment order by satisfaction_score ${way}) > 1,
        satisfaction_score ${way}, position desc`,
    ),
    sla_attainment: created(period, rose ? "1 in (first_reply_met, resolution_met)" : missedBy(now)),
    reopen_rate: created(rose ? period : previous, conditionOf("reopened")),
  };
  return queries[metric] ?? created(rose ? period : previous, "true", typicalFirst);
}

/** The tickets that best show what each driver did to a metric. */
export function exampleCandidates(
  desk: Desk,
  comparison: Comparison,
  drivers: readonly DrivingGroup[],
  limit: number,
): SQL<Candidate> {
  const queries = drivers.map(({ dimension, value, contribution }, driver) => {
    const passes = filterSql(desk, { ...comparison.filters, period: undefined, [dimension]: value });
    return sql`select * from (select ${sql.raw(`${driver}`)} as driver, ticket_no, satisfaction_score as score,
      substr(coalesce(subject, description), 1, 200) as subject, substr(satisfaction_comment, 1, 400) as comment
      from tickets ${telling(comparison, contribution > 0, passes, desk.now)} limit ${sql.raw(`${limit}`)})`;
  });
  return unionAll(queries) as SQL<Candidate>;
}

export interface DrivingGroup {
  dimension: NamedDimension;
  value: string;
  contribution: number;
}

export type Candidate = RatedComment & { driver: number; subject: string | null };

export type RatedComment = { ticket_no: string; score: number; comment: string | null };

const commentsPerTone = 200;

/** Comments that show how this desk's pleased and unhappy customers write. */
export function ratedComments(window: { start: number; end: number }): SQL<RatedComment> {
  const rated = (scores: string): SQL => sql`select * from (select ticket_no, satisfaction_score as score,
    substr(satisfaction_comment, 1, 400) as comment from tickets where ${createdIn(window)}
    and +satisfaction_score ${sql.raw(scores)} and satisfaction_comment is not null limit ${commentsPerTone})`;
  return sql`${rated("= 5")} union all ${rated("<= 2")}`;
}
