import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import figures from "../../bench/cases/figures.ts";
import { roundTrips } from "../../bench/network.ts";
import { probedWorker } from "../../bench/probed-worker.ts";
import { sharedTables, targetTable } from "../../bench/tables.ts";
import { faster, flatTime, judge, rowsRead, targetsOf, within } from "../../bench/targets.ts";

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

/** The transports on which a case misses a target, if it runs at this speed on all three. */
function missedOn(each, options, speed: number, size = 1000) {
  const results = [
    ...["session", "sessionless", "sse"].map((transport) => ({ ...usual, size, transport, median: 1 })),
    ...["session", "sse"].map((transport) => ({ ...usual, ...baseline, size, transport, median: speed })),
  ];
  const verdicts = targetsOf(each, options).flatMap((target) => judge("read", target, results));
  return [...new Set(verdicts.filter(({ met }) => met === false).map(({ result }) => result.transport))];
}

test("a shared read must be twice as fast locally except over HTTP+SSE, and on the network only without a session", () => {
  const read = { baseline: true };
  expect(missedOn(read, {}, 1.5)).toEqual(["session", "sessionless"]);
  expect(missedOn(read, { network: true }, 1.5)).toEqual(["sessionless"]);
  expect(missedOn(read, { network: true }, 0.9)).toEqual(["session", "sessionless", "sse"]);
});

test("the report on an empty isolate must match the baseline at 1,000 tickets, and be 20 times faster at 100,000", () => {
  const report = figures.find(({ emptyIsolate }) => emptyIsolate);
  expect(missedOn(report, {}, 1)).toEqual([]);
  expect(missedOn(report, {}, 0.9)).toHaveLength(3);
  expect(missedOn(report, {}, 19, 100_000)).toHaveLength(3);
});

test("the table of shared cases sets a sessionless call beside the baseline's session", () => {
  const results = [
    { ...usual, transport: "sessionless", median: 40, roundTrips: 1, rowsWritten: 0 },
    { ...usual, ...baseline, median: 160, roundTrips: 5, rowsRead: 2000, rowsWritten: 3 },
  ];
  expect(sharedTables(results).at(-1)).toMatch(/read +\| \*\*4×\*\* 40 \/ 160 +\| 1 \/ 5 +\| 30 \/ 2,000 +\| 0 \/ 3/);
});

/** Three trips in turn: D1 and KV at once, the object, and the object's own. A fourth is left to the background. */
const sampleBundle = `
  import { DurableObject } from "cloudflare:workers";
  let calls = 0;
  class Counter extends DurableObject {
    calls = 0;
    async count() {
      await this.env.DB.prepare("insert into visits values (1)").run();
      return ++this.calls;
    }
  }
  const worker = {
    async fetch(_, { DB, KV, COUNTER }, ctx) {
      const [stored] = await Promise.all([KV.get("seen"), DB.prepare("create table if not exists visits (id)").run()]);
      const objectCalls = await COUNTER.getByName("one").count();
      ctx.waitUntil(KV.put("seen", "yes"));
      return Response.json({ calls: ++calls, objectCalls, stored, now: Date.now() });
    },
  };
  export { Counter, worker as default };`;

/** Gives a function that calls the sample Worker under the probe's conditions. */
async function probedSample() {
  await using folder = await mkdtempDisposable(join(tmpdir(), "bench-"));
  const path = join(folder.path, "index.js");
  await writeFile(path, sampleBundle);
  const worker = probedWorker({
    name: "sample",
    modulesRoot: folder.path,
    modules: [{ path }],
    compatibilityDate: "2026-12-01",
    compatibilityFlags: [],
    d1Databases: ["DB"],
    kvNamespaces: ["KV"],
    durableObjects: { COUNTER: { className: "Counter", useSQLite: true } },
  });
  const miniflare = new Miniflare(convertV4MiniflareOptions({ cf: false, workers: [worker] }));
  onTestFinished(() => miniflare.dispose());
  const url = await miniflare.ready;
  const post = async (path, json = {}) =>
    (await fetch(new URL(path, url), { method: "POST", body: JSON.stringify(json) })).json();
  return async (conditions = {}) => {
    await post("/__probe", conditions);
    const sentAt = Date.now();
    const answer = await post("/");
    const answeredAt = Date.now();
    return { ...answer, sentAt, answeredAt, ...(await post("/__probe")) };
  };
}

test("the probe delays every trip, and only those that an answer waits for in turn are round trips", async () => {
  const call = await probedSample();
  await call();
  const { trips, sentAt, answeredAt, rowsWritten } = await call({ latencyMs: 500 });
  expect(trips).toHaveLength(5);
  expect(roundTrips(trips, answeredAt)).toBe(3);
  expect(Math.floor((answeredAt - sentAt) / 500)).toBe(3);
  expect(rowsWritten).toBe(1);
});

test("the probe moves the clock without sleeping, and empties memory but not KV", async () => {
  const call = await probedSample();
  await call();
  const paused = await call({ pauseMs: 3_600_000 });
  expect(paused).toMatchObject({ calls: 2, objectCalls: 2 });
  expect(Math.round((paused.now - paused.answeredAt) / 60_000)).toBe(60);
  expect(await call({ emptyIsolate: true })).toMatchObject({ calls: 1, objectCalls: 1, stored: "yes" });
});
