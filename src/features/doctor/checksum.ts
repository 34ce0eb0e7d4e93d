import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { counterNames } from "../../model/rollups/counters.ts";
import { foldCase } from "../../model/text.ts";
import type { CellKey } from "../../store/doctor/audit.ts";
import { histogramsOf, type Tally } from "../../store/rollups/tally.ts";

/** A row of either table, reduced to one number. The number of a sum of rows is the sum of their numbers. */
export interface Entry {
  key: CellKey;
  checksum: number;
}

/** For each dimension, a sum of checksums modulo 2³². */
export type Checksums = Record<string, number>;

/** Odd, so that no change to a single figure is lost in the modulus. */
const weightOf = (name: string): number => crc32(name) | 1;

function weighed(key: CellKey, sum: number): Entry {
  return { key, checksum: Math.imul(weightOf(foldCase(key.join("\n"))), sum) };
}

/** `counts` are in the order of `counterNames`. */
export function countsEntry(key: CellKey, counts: readonly number[]): Entry {
  const sum = counterNames.reduce((sum, name, n) => (counts[n] ? sum + Math.imul(weightOf(name), counts[n]) : sum), 0);
  return weighed(key, sum);
}

export function durationsEntry(
  key: CellKey,
  histogram: { count: number; calendar: unknown; business: unknown },
): Entry {
  let sum = histogram.count;
  for (const clock of ["calendar", "business"] as const) {
    const numbers = String(histogram[clock]).split(",").map(Number);
    const [perTicket, perSecond] = [weightOf(clock), weightOf(`${clock} seconds`)];
    for (let at = 0; at < numbers.length - 1; at += 3) {
      const inBucket = Math.imul(perTicket, numbers[at + 1] ?? 0) + Math.imul(perSecond, numbers[at + 2] ?? 0);
      sum = (sum + Math.imul(2 * (numbers[at] ?? 0) + 1, inBucket)) | 0;
    }
  }
  return weighed(key, sum);
}

export function entriesOf({ cells }: Tally): Entry[] {
  return cells.flatMap((cell) => {
    const { dimension, day, value, counts } = cell;
    return [
      countsEntry(["rollups", dimension, "", day, value], counts),
      ...histogramsOf(cell).map(({ measure, ...clocks }) =>
        durationsEntry(["histograms", dimension, measure, day, value], { count: clocks.calendar.count, ...clocks }),
      ),
    ];
  });
}

export function added(sums: Checksums, entries: readonly Entry[], sign: 1 | -1): Checksums {
  const next = { ...sums };
  for (const { key, checksum } of entries) next[key[1]] = ((next[key[1]] ?? 0) + sign * checksum) | 0;
  return next;
}

/** Whether one key comes after another, as SQLite sorts them. */
export function isAfter(one: CellKey, other: CellKey): boolean {
  if (one[0] !== other[0]) return one[0] === "histograms";
  const bytes = (text: string): Buffer => Buffer.from(foldCase(text));
  const order = (n: 1 | 2 | 4): number => Buffer.compare(bytes(one[n]), bytes(other[n]));
  return (order(1) || order(2) || one[3] - other[3] || order(4)) > 0;
}
