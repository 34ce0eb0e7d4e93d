import type { SQL } from "drizzle-orm";
import { requireScope } from "../../model/access/caller.ts";
import type { Ranking } from "../../model/analytics/group-ranking.ts";
import { type Grouping, isCalendar, other } from "../../model/analytics/groupings.ts";
import { countersOf, type Metric, negated, type Weights } from "../../model/analytics/metrics.ts";
import { Sample } from "../../model/analytics/sample.ts";
import type { Filters } from "../../model/fields/filters.ts";
import type { Counter } from "../../model/rollups/counters.ts";
import { dimensions, midnight, unknown } from "../../model/rollups/dimensions.ts";
import { foldCase } from "../../model/text.ts";
import { startOfDay } from "../../model/time/zone.ts";
import type { Desk } from "../desk/desk.ts";
import { packed, unionAll } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { type CellPlan, cellQueries, matchingTables, type Window } from "./cells.ts";
import { shortlist } from "./shortlist.ts";

export interface Question {
  metric: Pick<Metric, "count" | "sum" | "measure" | "flow" | "leftOut" | "unknown">;
  /** More counters for the samples to hold. */
  also?: readonly Counter[];
  /** Such as a period and the one before. Either all are undefined, or none is. */
  windows: readonly Window[];
  /** Their period is ignored. */
  filters?: Filters;
  /** The groups of `day`, `week`, `month` and `weekday` are all days, by number. Without this, the one group is "". */
  by?: Grouping;
  businessHours?: boolean;
  /** Groups that this ranking of the first window cannot keep may come added up as `other`. */
  ranking?: Ranking;
}

/** For each window, the sample of each group. A group has one spelling in all of them. */
export type Answer = Map<string, Sample>[];

/** `counts` is a JSON array, in the order of the plan's columns, so that the rows of all questions are alike. */
type Row = { question: number; slot: number; grp: string | number; count: number; counts: string; entries: string };

/** The window of every ticket that has a date. */
export function allDates(desk: Desk): NonNullable<Window> {
  const zone = desk.settings.time_zone;
  return { start: startOfDay(zone, -100_000), end: startOfDay(zone, 400_000) };
}

function queryFor(desk: Desk, question: Question, index: number): { query: SQL<Row>; plan: CellPlan } {
  const { metric, windows, by, ranking, also = [] } = question;
  // A level at the end of a window is the level now, less the undated and whatever has flowed in since.
  const flow = windows[0] && metric.flow;
  const standing: Weights = flow ? { ...metric.count, undated_backlog: -1 } : metric.count;
  const count = { ...standing, ...negated(flow ?? {}) };
  const weighed = [count, metric.sum, metric.unknown, ...Object.values(metric.leftOut ?? {})];
  const plan: CellPlan = {
    desk,
    by,
    filters: { ...question.filters, period: undefined },
    columns: [...new Set([...weighed.flatMap(countersOf), ...also])],
    durations: metric.measure && { measure: metric.measure, clock: question.businessHours ? "business" : "calendar" },
    byCreation: flow && (by === "hour" || isCalendar(by)),
  };
  const size = Object.entries(count).map(([counter, weight]) => `${weight} * ${counter}`);
  const slots = windows.map((window, slot) => {
    const since = flow && window && cellQueries(plan, countersOf(flow), { ...allDates(desk), start: window.end });
    const queries = since
      ? [...cellQueries(plan, countersOf(standing), undefined), ...since]
      : cellQueries(plan, plan.columns, window);
    return sql`select ${sql.raw(`${slot} as slot, ${size.join(" + ") || 0} as count`)}, * from (${unionAll(queries)})`;
  });
  // The rollups' histograms are text, so groups that may have those are all read, and ranked afterwards.
  const needsHistograms = metric.measure && ranking?.order !== "largest" && dimensions.some((name) => name === by);
  const leaders = ranking && !needsHistograms && shortlist(metric, ranking);
  const group = leaders ? sql`iif(grp collate nocase in (${leaders}), grp, ${other})` : sql`grp`;
  const tables = sql`with ${matchingTables(plan)}, cells as (${unionAll(slots)})`;
  const select = sql.raw(`select ${index} as question, slot, sum(count) as count,
    json_array(${plan.columns.map((name) => `sum(${name})`).join(", ")}) as counts`);
  if (!plan.durations) {
    const query = sql<Row>`${tables} ${select}, ${group} as grp, '' as entries from cells group by 2, 5 collate nocase`;
    return { plan, query };
  }
  const sums = sql.raw(["count", ...plan.columns].map((name) => `sum(${name}) as ${name}`).join(", "));
  // Stored histograms, whose `bucket` is negative, stay apart: joined, they could outgrow a row.
  const query = sql<Row>`${tables} ${select}, grp, group_concat(entries, '') as entries
    from (select slot, ${group} as grp, bucket, ${sums},
          iif(bucket >= 0, printf('%d,%d,%d,', bucket, sum(count), sum(seconds)), entries) as entries
        from cells group by 1, 2 collate nocase, 3)
    group by slot, grp collate nocase, iif(bucket < 0, bucket, 0)`;
  return { plan, query };
}

/** What falls at the stroke of midnight is taken for dates without a time, unless the rest of that hour has more. */
function placeMidnight(hours: Map<string, Sample>): void {
  const exact = hours.get(midnight);
  if (!exact) return;
  const group = exact.count < (hours.get("00")?.count ?? 0) ? "00" : unknown;
  hours.set(group, Sample.of([exact, hours.get(group) ?? new Sample()]));
  hours.delete(midnight);
}

function answerFrom(rows: readonly Row[], { windows, by }: Question, { columns }: CellPlan): Answer {
  const answer = windows.map(() => new Map<string, Sample>());
  const spellings = new Map<string, string>();
  for (const row of rows) {
    const folded = foldCase(String(row.grp));
    const group = spellings.get(folded) ?? String(row.grp);
    const sample = answer[row.slot]?.get(group) ?? new Sample();
    spellings.set(folded, group);
    answer[row.slot]?.set(group, sample);
    sample.count += row.count;
    const counts: number[] = JSON.parse(row.counts);
    sample.addCounters(Object.fromEntries(columns.map((name, at) => [name, counts[at]])));
    if (row.entries) sample.durations.addEntries(row.entries);
  }
  if (by === "hour") answer.forEach(placeMidnight);
  return answer;
}

/** Answers questions in one batch. */
export async function measure<const Questions extends readonly Question[]>(
  desk: Desk,
  ...questions: Questions
): Promise<{ -readonly [Index in keyof Questions]: Answer }> {
  requireScope(desk.caller, "read");
  const asked = questions.map((question, index) => ({ question, ...queryFor(desk, question, index) }));
  const results = await desk.read(...packed(asked.map(({ query }) => query)));
  const rows = Map.groupBy(results.flat(), (row) => row.question);
  const answers = asked.map(({ question, plan }, index) => answerFrom(rows.get(index) ?? [], question, plan));
  return answers as { -readonly [Index in keyof Questions]: Answer };
}

/** Every group of one window, added up. */
export function totalOf(groups: Map<string, Sample> | undefined): Sample {
  return (groups?.size === 1 && groups.values().next().value) || Sample.of(groups?.values() ?? []);
}
