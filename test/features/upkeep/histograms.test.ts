import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bucketOf, Histogram } from "../../../src/model/rollups/histogram.ts";
import { readDirectly } from "../../../src/store/desk/desk.ts";
import { foldLater, overgrownHistograms } from "../../../src/store/rollups/fold.ts";
import { openDesk } from "../../support/desk.ts";

test("a histogram that is read between additions and removals equals the durations that are left", async () => {
  const seconds = fc.oneof(
    fc.nat(120),
    fc.maxSafeNat().map((n) => n % 1e13),
  );
  const steps = fc.array(fc.record({ seconds, removed: fc.boolean() }), { maxLength: 60, size: "max" });
  const property = fc.property(steps, (durations) => {
    const histogram = new Histogram();
    for (const { seconds } of durations) histogram.add(bucketOf(seconds), 1, seconds);
    const stored = Histogram.parse(String(histogram));
    for (const { seconds, removed } of durations) if (removed) histogram.add(bucketOf(seconds), -1, -seconds);
    const left = durations.flatMap(({ seconds, removed }) => (removed ? [] : seconds)).sort((a, b) => a - b);
    expect(stored.count).toBe(durations.length);
    expect(histogram.size).toBe(new Set(left.map(bucketOf)).size);
    expect(histogram.countAbove(50)).toBe(left.filter((seconds) => seconds > 50).length);
    const expected = [left[0], left[Math.ceil(left.length / 2) - 1], left.at(-1)];
    const buckets = (list) => list.map((seconds) => (seconds == null ? null : bucketOf(seconds)));
    expect(buckets(histogram.percentiles(0, 50, 100))).toEqual(buckets(expected));
  });
  await fc.assert(property, { seed: 1 });
});

test("a fold keeps what was appended since it read, and gives way to another fold or a new row", async () => {
  const desk = await openDesk({ transport: null });
  const env = await desk.bindings();
  const insert = (entries) =>
    desk.sql(
      `insert into histograms (generation, dimension, day, value, measure, count, surplus, calendar, business)
      values (1, 'total', 0, '', 'resolution', 150, 300, ?1, ?1)`,
      entries,
    );
  const fold = (overgrown) => new Promise((waitUntil) => foldLater({ env, waitUntil }, overgrown));
  const stored = () => desk.sql("select calendar, business from histograms");
  await insert("7,1,7,".repeat(150));
  const [overgrown] = await readDirectly(env, overgrownHistograms);
  await desk.sql("update histograms set calendar = calendar || '9,1,9,'");
  await fold(overgrown);
  await fold(overgrown);
  expect(await stored()).toEqual([{ calendar: "7,150,1050,9,1,9,", business: "7,150,1050," }]);

  await desk.sql("delete from histograms");
  await insert("8,1,8,");
  await fold(overgrown);
  expect(await stored()).toEqual([{ calendar: "8,1,8,", business: "8,1,8," }]);
});
