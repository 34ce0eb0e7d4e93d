import { expect, test } from "vitest";
import { openDesk } from "../support/desk.ts";
import { asInvocation, checkBatch, checkMail, checkStore } from "../support/worker/limits.ts";
import { state } from "../support/worker/state.ts";

test.for(["heal", "evict", "abortObjects", "restart"])(
  "a desk starts empty after one that ended on %s",
  async (last) => {
    const stored = async (desk) => {
      const { CACHE, FILES } = await desk.bindings();
      const hub = await desk.miniflare.unsafeGetDurableObjectStorage("ticketdesk", "Hub", { name: "hub" });
      return { CACHE, FILES, hub };
    };
    const earlier = await openDesk({ transport: null, tickets: [{}] });
    const before = await stored(earlier);
    await Promise.all([before.CACHE.put("left", "over"), before.FILES.put("left", "over")]);
    await before.hub.exec("create table left_over (x)");
    await earlier[last]();
    await earlier.close();

    const desk = await openDesk({ transport: null });
    const { CACHE, FILES, hub } = await stored(desk);
    expect(await desk.sql("select id from tickets")).toEqual([]);
    expect([await CACHE.get("left"), await FILES.head("left")]).toEqual([null, null]);
    expect(await hub.exec("select name from sqlite_master where name = 'left_over'")).toEqual([]);
  },
);

test("a restart keeps the storage and the URL", async () => {
  const desk = await openDesk({ transport: null });
  await desk.sql("update desk set last_ticket_id = 7");
  await desk.restart();
  expect(await desk.sql("select last_ticket_id from desk")).toEqual([{ last_ticket_id: 7 }]);
});

test("seeds through the write path, under the given settings and clock", async () => {
  const tickets = [{ created_at: "2026-12-01T17:00:00Z" }, { created_at: "2026-12-01T15:00:00Z" }];
  const desk = await openDesk({ tickets, settings: { time_zone: "Asia/Shanghai" }, now: "2026-12-01T18:00:00Z" });
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 2, created_today: 1 });
  await desk.setClock("2026-12-03T00:00:00Z");
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 2, created_today: 0 });
});

test("moving the clock runs the alarms that become due, even of an evicted object", async () => {
  const desk = await openDesk({ transport: null, now: "2026-12-01T00:00:00Z" });
  const post = (method, params, headers?) =>
    desk.fetch("/mcp", { json: { jsonrpc: "2.0", id: 1, method, params }, headers });
  const clientInfo = { name: "test", version: "1" };
  const opened = await post("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  const ping = async () => (await post("ping", {}, { "mcp-session-id": opened.headers.get("mcp-session-id") })).status;
  await desk.setClock("2026-12-01T00:01:00Z");
  expect(await ping()).toBe(200);
  await desk.evict();
  await desk.setClock("2027-12-01T00:00:00Z");
  expect(await ping()).toBe(404);
});

test("counts the rows that the product reads and writes", async () => {
  const desk = await openDesk({ tickets: Array(50).fill({ status: "open" }) });
  const used = await desk.measure(() => desk.call("query_tickets_by_status", { status: "open", limit: 30 }));
  expect(used.rowsRead).toBeGreaterThan(30);
  expect(used.rowsWritten).toBe(0);
  expect((await desk.measure(() => rename(desk))).rowsWritten).toBeGreaterThan(0);
});

const rename = (desk) => desk.fetch("/api/settings", { method: "PATCH", json: { shop_name: "Kettles" } });

test.for([
  ["before", "Ticketdesk", 500],
  ["after", "Kettles", 200],
])("a D1 fault %s the write takes effect leaves the name %s", async ([when, shop_name, status]) => {
  const desk = await openDesk();
  await desk.fail({ binding: "DB", when, matching: /insert into changes/ });
  expect((await rename(desk)).status).toBe(status);
  expect(await desk.read("config://app")).toMatchObject({ shop_name });
});

test.for(["CACHE", "FILES"])("%s fails until it is healed", async (binding) => {
  const desk = await openDesk({ transport: "sessionless" });
  const { status } = await desk.read("status://health");
  await desk.fail({ binding, times: Number.POSITIVE_INFINITY });
  expect(await desk.read("status://health")).not.toMatchObject({ status });
  await desk.heal();
  expect(await desk.read("status://health")).toMatchObject({ status });
});

test("calls on an object can be made to fail", async () => {
  const desk = await openDesk();
  await desk.fail({ binding: "SESSIONS", times: Number.POSITIVE_INFINITY });
  await expect(desk.call("get_ticket_statistics")).rejects.toThrow();
  await desk.heal();
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 0 });
});

const statement = (text, values = []) => checkBatch([{ text, values }]);
const times = (count, work) => Array.from({ length: count }, work);
const mail = (headers, subject = "Kettle") => checkMail({ subject, headers });

test.for([
  [50, (n) => times(n, () => checkBatch(Array(60).fill({ text: "x", values: [] }))), "50 D1 queries"],
  [100, (n) => statement("x", Array(n).fill(1)), "101 parameters"],
  [127, (n) => statement(`select max(${Array(n).fill("min(1, ',')")}) in (${Array(40).fill(1)})`), "127 arguments"],
  [2_000_000, (n) => statement("x", [`退${"a".repeat(n - 3)}`]), "larger than a row"],
  [1, (n) => times(n, () => checkStore("CACHE", "put", "report")), "report of CACHE twice"],
  [1, (n) => times(n, () => checkStore("FILES", "put", "part")), "part of FILES twice"],
  [1000, (n) => times(n, () => checkStore("FILES", "get", "part")), "1000 calls"],
  [1000, (n) => checkStore("FILES", "delete", Array(n).fill("part")), "1001 keys"],
  [2048, (n) => mail({ References: "a".repeat(n) }), "too long"],
  [998, (n) => mail({}, "a".repeat(n)), "subject"],
  [0, (n) => mail({ [n ? "Message-ID" : "In-Reply-To"]: "<a@b>" }), "Message-ID"],
])("production's limit of %i is reported once an invocation passes it", ([limit, work, report]) => {
  times(2, () => asInvocation("A request", () => work(limit)));
  expect(state.violations).toEqual([]);
  asInvocation("A request", () => work(limit + 1));
  expect(state.violations.splice(0)).toEqual([expect.stringContaining(report)]);
});

test("the bundle is minified, but a failure's stack still names the functions", async () => {
  const desk = await openDesk();
  await desk.fail({ binding: "DB", matching: "tickets_by_due", times: Infinity });
  await expect(desk.call("get_queue")).rejects.toThrow(/reference/);
  await expect.poll(() => desk.logs.join("\n")).toMatch(/failure.*\bgetQueue\b/s);
});
