import { crc32 } from "node:zlib";
import type { Desk } from "../../../store/desk/desk.ts";
import { ownSource } from "../../../store/import/history.ts";
import { insertPastImport, pastImportRows } from "../../../store/import/past-imports.ts";
import type { Statement } from "../../../store/sql/statement.ts";
import type { ImportOptions } from "../options.ts";
import { manyColumns, type ReadingPlan } from "../rows/plan.ts";
import { parseRules, type Rules, sameColumn, targetOf } from "../rows/rules.ts";
import { wordFields } from "../rows/words.ts";
import { bare } from "../vocabulary/fields.ts";

/** What was settled about one file, and holds for the next from its source. */
export type Answers = Pick<ImportOptions, "map" | "time_zone" | "date_order" | "rating_scale">;

/** The part of a plan that the key of a row without an id depends on. Names are hashed, as they quote the file. */
type Reading = Pick<ReadingPlan, "uses" | "clock" | "date_order"> & { names: number[] };

export interface PastImport {
  source: string;
  layout: string;
  reading: Reading;
  answers: Answers | null;
}

const maxRules = 500;
const maxFormerPlans = 5;

const hashesOf = (columns: readonly string[]): number[] => columns.map((name) => crc32(bare(name)));

/** One rule for each column and each word. */
function spelledOut({ columns, words }: Rules): string[] {
  return [
    ...[...new Map(columns)].map(([column, target]) => `${column}=${target}`),
    ...wordFields.flatMap((field) =>
      [...new Map(words[field])].map(([word, value]) => `${field}:${word}=${value ?? "unknown"}`),
    ),
  ];
}

/** Records how a file is read. An import that `wrote` nothing is recorded only if it was read differently. */
export function rememberImport(
  jobId: string,
  plan: ReadingPlan,
  layout: string,
  options: Answers,
  wrote: boolean,
): Statement {
  const { source, uses, clock, date_order, time_zone } = plan;
  const reading = JSON.stringify({ uses, clock, date_order, names: hashesOf(plan.columns) } satisfies Reading);
  const map = spelledOut(parseRules(options.map));
  const answers = JSON.stringify({ map, time_zone, date_order, rating_scale: options.rating_scale } satisfies Answers);
  return insertPastImport({ job_id: jobId, source, layout, reading, answers }, wrote);
}

/** The different ways in which files with some columns, or from some source, were read. The latest comes first. */
export async function pastImportsOf(desk: Desk, layout: string, source = layout): Promise<PastImport[]> {
  const [rows] = await desk.read(pastImportRows(layout, source));
  return rows.map((row) => ({ ...row, reading: JSON.parse(row.reading), answers: JSON.parse(row.answers) }));
}

/** The sources that files with these columns have come from, the likeliest first. */
export function sourcesWith(past: readonly PastImport[], layout: string): string[] {
  const sources = past.flatMap((one) => (one.layout === layout && one.answers ? one.source : []));
  const unnamed = layout === ownSource || sources.length === 0 || sources.includes(layout);
  return [...new Set(unnamed ? [layout, ...sources] : sources)];
}

export function answersOf(past: readonly PastImport[], source: string, layout: string): Answers {
  const standing = past.filter((one) => one.source === source && one.answers);
  return (standing.find((one) => one.layout === layout) ?? standing[0])?.answers ?? {};
}

/** The remembered rules that apply to a file's columns, and that no given rule overrules. */
export function rulesBeside(given: Rules, remembered: readonly string[] = [], columns: readonly string[]): string[] {
  const rules = parseRules(remembered);
  const shared: string[] = [...manyColumns, "ignore", "custom"];
  rules.columns = rules.columns.filter(
    ([name, target]) =>
      columns.some((column) => sameColumn(name, column)) &&
      !targetOf(given, name) &&
      (shared.includes(target) || !given.columns.some(([other]) => targetOf(given, other) === target)),
  );
  for (const field of wordFields) {
    rules.words[field] = rules.words[field].filter(([word]) => !given.words[field].some(([other]) => other === word));
  }
  return spelledOut(rules).slice(-maxRules);
}

/** The other plans under which files with a plan's columns were imported, fitted to the order that those have now. */
export function formerPlans(past: readonly PastImport[], layout: string, plan: ReadingPlan): ReadingPlan[] {
  const now = hashesOf(plan.columns);
  const plans = past
    .filter((one) => one.layout === layout)
    .map(({ reading: { names, uses, clock, date_order } }): ReadingPlan => {
      const moved = (index: number): number => {
        const name = names[index];
        return name === undefined || name === now[index] ? index : now.indexOf(name);
      };
      return {
        ...plan,
        uses: Object.fromEntries(Object.entries(uses).map(([field, indexes]) => [field, indexes.map(moved)])),
        clock: clock === undefined ? undefined : moved(clock),
        date_order,
      };
    });
  const wayOf = ({ uses, clock, date_order }: ReadingPlan): string => JSON.stringify([uses, clock, date_order]);
  const byWay = new Map(plans.map((one) => [wayOf(one), one]));
  byWay.delete(wayOf(plan));
  return [...byWay.values()].slice(0, maxFormerPlans);
}
