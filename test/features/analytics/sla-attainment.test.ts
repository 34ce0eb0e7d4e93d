import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { damageIn } from "../../support/doctor.ts";
import { signedIn } from "../../support/pages.ts";
import { manyOpen, now, open } from "../../support/tickets.ts";

const hour = 3_600_000;
const attainment = async (desk, question = {}) =>
  (await desk.call("analyze_tickets", { metric: "sla_attainment", ...question })).total;

describe("ten tickets dealt with at once and ten ignored for seven months", async () => {
  const created_at = "2026-05-05T09:00:00Z";
  const done = { status: "resolved", first_reply_at: "2026-05-05T09:01:00Z", resolved_at: "2026-05-05T09:02:00Z" };
  const tickets = [...manyOpen(10, { created_at, ...done }, "A"), ...manyOpen(10, { created_at }, "B")];
  const desk = await openDesk({ now, tickets });

  test("meet half of their clocks, in the rollups and in a scan", async () => {
    for (const question of [{}, { period: "2026-05" }, { priority: "medium", channel: "unknown" }]) {
      expect(await attainment(desk, question)).toMatchObject({ value: 0.5, count: 40 });
    }
    const { left_out } = await desk.call("analyze_tickets", { metric: "first_reply" });
    expect(left_out).toMatchObject({ unanswered: 10, no_reply_time: 0 });
  });

  test("are named in the report, whose advice about today says so", async () => {
    const english = await desk.read("tickets://report?period=2026-05");
    expect(english).toContain("| SLA attainment | 50.0% |");
    expect(english).toMatch(/1\. Find out what holds up.*past the SLA deadline[^\n]* about today's backlog/s);
    expect(await desk.read("tickets://report?period=2026-05&lang=zh")).toMatch(/10 张工单尚未回复.*今天的积压/s);
    expect(await desk.read("tickets://report")).toMatch(/past the SLA deadline(?!.*today's backlog)/s);
    const page = await (await signedIn(desk)).text("/report?period=2026-05");
    for (const report of [english, page]) expect(report).toContain("First reply leaves out 10 unanswered tickets.");
  });
});

test("a deadline that passes with no write is missed from that moment, also in a report that was cached", async () => {
  const desk = await openDesk({
    now: "2026-12-01T13:00:30Z",
    tickets: [open("T1", { created_at: "2026-12-01T09:01:00Z" })],
  });
  expect(await attainment(desk)).toMatchObject({ value: null, count: 0 });
  expect(await desk.read("tickets://report")).not.toContain("| SLA attainment |");
  await desk.setClock("2026-12-01T13:01:30Z");
  expect(await attainment(desk)).toMatchObject({ value: 0, count: 1 });
  expect(await desk.read("tickets://report")).toContain("| SLA attainment | 0.0% (n=1) |");
});

test("answering or resolving an overdue ticket never lowers attainment, in any period", async () => {
  const start = Date.parse(now);
  const arbitrary = fc.record({
    hours: fc.integer({ min: 24 * 5, max: 24 * 20 }),
    priority: fc.constantFrom("urgent", "high", "medium", "low"),
    status: fc.constantFrom(undefined, "in_progress", "pending", "resolved", "closed"),
    replies: fc.boolean(),
  });
  const cases = await fc.sample(arbitrary, { seed: 7, numRuns: 16 });
  const tickets = cases.flatMap(({ hours, priority }, n) => {
    const created_at = start - hours * hour;
    const inTime = { status: "resolved", first_reply_at: created_at + 1000, resolved_at: created_at + 2000 };
    return [open(`T${n}`, { priority, created_at }), open(`Done${n}`, { priority, created_at, ...inTime })];
  });
  const desk = await openDesk({ now, tickets });
  const periods = [undefined, "today", "last_week", "last_7_days", "last_month"];
  const figures = () => Promise.all(periods.map((period) => attainment(desk, { period })));
  let before = await figures();
  expect(before[0].value).toBeLessThan(0.6);
  for (const [n, { status, replies }] of cases.entries()) {
    if (replies || !status) await desk.call("reply_to_customer", { ticket_no: `T${n}`, body: "Sorry for the wait." });
    if (status) await desk.call("update_tickets", { ticket_nos: [`T${n}`], status });
    const after = await figures();
    for (const [index, { value }] of after.entries()) {
      expect(value ?? 1, `T${n} in ${periods[index]}`).toBeGreaterThanOrEqual(before[index].value ?? 1);
      // Nor does a miss drop out of the figure.
      expect(after[index].count).toBeGreaterThanOrEqual(before[index].count);
    }
    before = after;
  }
  expect(await damageIn(desk)).toEqual({});
});

test("attainment reads no more rows on a desk with many more overdue tickets", async () => {
  const overdue = { created_at: "2026-11-24T09:00:00Z" };
  const desk = await openDesk({ now, tickets: manyOpen(5, overdue) });
  const cost = async () => {
    const { batches, rowsRead } = await desk.measure(() => attainment(desk, { period: "last_week", compare: true }));
    return { batches, rowsRead };
  };
  const few = await cost();
  await desk.seed(manyOpen(300, overdue, "U"));
  const many = await cost();
  expect(many.batches).toBe(1);
  expect(many.rowsRead).toBeLessThanOrEqual(few.rowsRead);
});
