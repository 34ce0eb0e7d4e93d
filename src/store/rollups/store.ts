import type { SQL } from "drizzle-orm";
import { counterNames } from "../../model/rollups/counters.ts";
import { histograms, rollups } from "../schema/rollups.ts";
import { insertRows } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { cellKey, histogramsOf, placeOf, type Tally } from "./tally.ts";

function addCounts({ cells, target }: Tally): SQL[] {
  const counters = counterNames.filter((_, place) => cells.some(({ counts }) => counts[place]));
  const places = counters.map(placeOf);
  const rows = cells
    .filter(({ counts }) => counts.some(Boolean))
    .map(({ dimension, day, value, counts }) => [
      target.generation,
      dimension,
      day,
      value,
      ...places.map((place) => counts[place]),
    ]);
  const sums = counters.map((counter) => `${counter} = ${counter} + excluded.${counter}`);
  const adding = sql.raw(`on conflict do update set ${sums.join(", ")}`);
  const statements = insertRows(rollups, [...cellKey, ...counters], rows, adding);
  const emptying = [placeOf("created"), placeOf("finished"), placeOf("resolution_overdue")];
  if (!cells.some(({ counts }) => emptying.some((place) => (counts[place] ?? 0) < 0))) return statements;
  return [
    ...statements,
    sql`delete from rollups indexed by rollups_emptied
      where ${rollups.generation} = ${target.generation} and ${rollups.created} = 0 and ${rollups.finished} = 0
        and ${rollups.resolution_overdue} = 0`,
  ];
}

function addDurations({ cells, target }: Tally): SQL[] {
  let emptying = false;
  const rows = cells.flatMap((cell) =>
    histogramsOf(cell)
      .filter(({ calendar, business }) => calendar.size + business.size > 0)
      .map(({ measure, calendar, business }) => {
        emptying ||= calendar.count < 0;
        return [
          ...[target.generation, cell.dimension, cell.day, cell.value, measure],
          ...[calendar.count, -calendar.size - business.size, String(calendar), String(business)],
        ];
      }),
  );
  const statements = insertRows(
    histograms,
    [...cellKey, "measure", "count", "surplus", "calendar", "business"],
    rows,
    sql`on conflict do update set ${histograms.count} = ${histograms.count} + excluded.${histograms.count},
      ${histograms.surplus} = ${histograms.surplus} - excluded.${histograms.surplus},
      ${histograms.calendar} = ${histograms.calendar} || excluded.${histograms.calendar},
      ${histograms.business} = ${histograms.business} || excluded.${histograms.business}`,
  );
  if (!emptying) return statements;
  return [
    ...statements,
    sql`delete from histograms indexed by histograms_emptied
      where ${histograms.generation} = ${target.generation} and ${histograms.count} = 0`,
  ];
}

/** The statements that add a tally to its rollups. A value that no ticket has any more leaves no trace. */
export function storeTally(tally: Tally): SQL[] {
  return [...addCounts(tally), ...addDurations(tally)];
}
