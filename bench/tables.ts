import type { Result } from "./measure.ts";
import { baselineOf, floorOf, othersOf, type Target, timesLonger } from "./targets.ts";

function figure(value?: number) {
  if (!Number.isFinite(value)) return "";
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

function table(head: string[], rows: string[][]) {
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

function resultRow(result: Result, results: Result[]) {
  const { name, side, transport, calls, median, p99, perSecond, rowsRead, rowsWritten, bytes } = result;
  const other = othersOf(result, results);
  const ratios =
    side === "ours" ? [timesLonger(other(baselineOf(transport)), result), timesLonger(result, other(floorOf))] : [];
  const figures = [calls, median, p99, perSecond, rowsRead, rowsWritten, bytes, ratios[0], ratios[1]];
  return [name, side === "ours" ? transport : `*${side}${transport === "sse" ? ", sse" : ""}*`, ...figures.map(figure)];
}

const resultHead = ["Case", "Over", "Calls", "Median ms", "p99 ms", "Calls/s", "Rows read", "Rows written", "Bytes"];

const byDesk = (results: Result[]) => [
  ...Map.groupBy(results, ({ shape, size }) => `${shape}, ${figure(size)} tickets`),
];

/** A table per desk. The floor's single read is much the same beside every case, so it is shown only the first time. */
export function resultTables(results: Result[]) {
  return byDesk(results).map(([title, ofDesk]) => {
    const isPlainFloor = ({ side, perSecond, rowsWritten }) => side === "floor" && !perSecond && !rowsWritten;
    const shown = ofDesk.filter((result) => !isPlainFloor(result) || result === ofDesk.find(isPlainFloor));
    const rows = shown.map((result) => resultRow(result, results));
    return `## ${title}\n\n${table([...resultHead, "Speed ÷ baseline", "Time ÷ floor"], rows)}`;
  });
}

/** One case on one desk. Rows hardly differ between transports, so each side's highest count stands for all. */
function sharedRow(name: string, results: Result[]) {
  const { ours, baseline } = Object.groupBy(results, ({ side }) => side);
  const pair = (one, other) => `${figure(one)} / ${figure(other)}`;
  const byTransport = ours.flatMap((result) => {
    const other = othersOf(result, results)(baselineOf(result.transport));
    const speed = `**${figure(timesLonger(other, result))}×** ${pair(result.median, other.median)}`;
    return [speed, pair(result.roundTrips, other.roundTrips)];
  });
  const rows = (kind) => pair(...[ours, baseline].map((side) => Math.max(...side.map((result) => result[kind]))));
  return [name, ...byTransport, rows("rowsRead"), rows("rowsWritten")];
}

/** A table per desk, with a row for each case that the baseline shares. */
export function sharedTables(results: Result[]) {
  const transports = new Set(results.filter(({ side }) => side === "ours").map(({ transport }) => transport));
  const head = ["Case", ...[...transports].flatMap((name) => [`${name}, ms`, "Trips"]), "Rows read", "Rows written"];
  const tables = byDesk(results).map(([title, ofDesk]) => {
    const rows = [...Map.groupBy(ofDesk, ({ name }) => name)].map(([name, ofCase]) => sharedRow(name, ofCase));
    return `## ${title}\n\n${table(head, rows)}`;
  });
  return ["Each pair is Ticketdesk / the baseline. Bold is speed ÷ the baseline's; times are medians.", ...tables];
}

function limitOf({ text, atLeast, atMost, transport, exceptTransport, fromSize }: Target) {
  const limit = `${text} ${atLeast === undefined ? `≤ ${figure(atMost)}` : `≥ ${figure(atLeast)}`}`;
  const scope = [
    transport,
    exceptTransport && `not ${exceptTransport}`,
    fromSize && `from ${figure(fromSize)} tickets`,
  ];
  return [limit, ...scope].filter(Boolean).join(", ");
}

function worstFirst(verdicts) {
  const sign = verdicts[0].target.atLeast === undefined ? -1 : 1;
  return verdicts.filter(({ result }) => result).sort((one, other) => (one.figure - other.figure) * sign);
}

const placeOf = ({ size, transport }: Result) => `${figure(size)}, ${transport}`;
const missedBy = (gap: number) => `missed by ${figure(Math.ceil(gap * 100))}%`;

function targetRow(limit: string, byCase) {
  const sorted = worstFirst(byCase.flat());
  const [worst] = sorted;
  const cases = byCase.length === 1 ? byCase[0][0].name : `${byCase.length} cases`;
  if (!worst) return [limit, cases, "", "", "", "not measured"];
  const missed = byCase.filter((verdicts) => verdicts.some(({ met }) => met === false)).length;
  const unmeasured = byCase.filter(([{ result }]) => !result).length;
  const miss = byCase.length === 1 ? missedBy(worst.gap) : `${missed} ${missedBy(worst.gap)} at most`;
  const verdict = [missed && `**${miss}**`, unmeasured && `${unmeasured} not measured`].filter(Boolean).join(", ");
  const place = `${byCase.length === 1 ? "" : `${worst.name}; `}${placeOf(worst.result)}`;
  return [limit, cases, figure(sorted.at(-1).figure), figure(worst.figure), place, verdict || "met"];
}

/** A row per target, which is met only if it is by each of its cases, on every desk and transport. */
export function targetTable(verdictsByCase) {
  const byLimit = Map.groupBy(verdictsByCase, ([{ target }]) => limitOf(target));
  const rows = [...byLimit].map(([limit, byCase]) => targetRow(limit, byCase)).sort();
  return `## Targets\n\n${table(["Target", "Of", "Best", "Worst", "Worst at", "Verdict"], rows)}`;
}

/** Each case that misses a target, at its worst. */
export function misses(verdictsByCase) {
  return verdictsByCase
    .map((verdicts) => worstFirst(verdicts)[0])
    .filter((worst) => worst && !worst.met)
    .map(
      ({ name, target, result, figure: value }) =>
        `${name}: ${limitOf(target)} is ${figure(value)} (${placeOf(result)})`,
    );
}

export function list(title: string, items: string[]) {
  return items.length ? [`## ${title}\n\n${items.map((item) => `- ${item}`).join("\n")}`] : [];
}
