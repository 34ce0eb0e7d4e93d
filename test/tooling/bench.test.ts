import { expect, test } from "vitest";
import { targetTable } from "../../bench/tables.ts";
import { faster, flatTime, judge, rowsRead, within } from "../../bench/targets.ts";

const usual = { name: "read", shape: "shop", size: 100_000, side: "ours", transport: "session", rowsRead: 30 };
const baseline = { side: "baseline", transport: "session" };

function verdictOn(target, ...results) {
  const whole = results.map((result) => ({ ...usual, ...result }));
  const row = targetTable([judge("read", target, whole)])
    .split("\n")
    .at(-1);
  return row.split("|").at(-2).trim();
}

test("a speed is judged against the baseline of the same desk", () => {
  const elsewhere = { ...baseline, size: 1000, median: 100 };
  expect(verdictOn(faster(2), { median: 2 }, elsewhere, { ...baseline, median: 4 })).toBe("met");
  expect(verdictOn(faster(2), { median: 2 }, elsewhere, { ...baseline, median: 3 })).toBe("**missed by 25%**");
});

test("with several clients it is throughput that counts", () => {
  const results = [
    { median: 1, perSecond: 100 },
    { ...baseline, median: 9, perSecond: 100 },
  ];
  expect(verdictOn(faster(2), ...results)).toBe("**missed by 50%**");
});

test("a target is missed if it is on any transport that it applies to", () => {
  const results = [{ median: 2 }, { transport: "sse", median: 3, rowsRead: 80 }];
  expect(verdictOn(rowsRead(40), ...results)).toBe("**missed by 100%**");
  expect(verdictOn(within(1, { transport: "session" }, { transport: "sse" }), ...results)).toBe("**missed by 50%**");
});

test("a target is never met for want of a measurement", () => {
  expect(verdictOn(faster(2), { median: 1 })).toBe("not measured");
  expect(verdictOn(flatTime, { median: 1 })).toBe("not measured");
  expect(verdictOn(flatTime, { median: 1, size: 1_000_000 })).toBe("not measured");
  expect(verdictOn(flatTime, { median: 1 }, { median: 1.5, size: 1_000_000 })).toBe("met");
});

test("cases with the same target share a row, which hides neither a miss nor a gap in the measurements", () => {
  const results = [usual, { ...usual, name: "scan", rowsRead: 60 }];
  const rowOf = (...names) => targetTable(names.map((name) => judge(name, rowsRead(40), results))).split("\n")[4];
  expect(rowOf("read", "scan")).toMatch(/2 cases .* scan; .*\*\*1 missed by 50% at most\*\*/);
  expect(rowOf("read", "absent")).toMatch(/\| 1 not measured \|$/);
});
