import type { Trip } from "./probe/meter.ts";

/** What a deployed Worker meets: storage across a network, and a model that thinks between calls. */
export const network = { latencyMs: 30, pauseMs: 15_000 };

/** The longest run of trips, one after another, that ended before the answer. Trips that overlap count once. */
export function roundTrips(trips: Trip[], answeredAt: number) {
  const ended = trips.filter(({ end }) => end <= answeredAt).sort((one, other) => one.end - other.end);
  let [count, lastEnd] = [0, 0];
  for (const { start, end } of ended) {
    if (start >= lastEnd) [count, lastEnd] = [count + 1, end];
  }
  return count;
}
