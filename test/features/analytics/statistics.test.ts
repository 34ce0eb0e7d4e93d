import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";

const hour = 3_600_000;
const now = Date.parse("2026-11-04T03:30:00Z");

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 8 });

/** Tickets of the six weeks around New York's change of clocks, with every kind of gap that exports have. */
function randomTickets(seed: number, count: number) {
  const ticket = fc
    .record({
      status: maybe(fc.constantFrom("open", "in_progress", "pending", "resolved", "closed")),
      priority: maybe(fc.constantFrom("low", "medium", "high", "urgent")),
      issue_type: maybe(fc.constantFrom("Refund", "物流", "Damage")),
      satisfaction_score: maybe(fc.integer({ min: 1, max: 5 })),
      age: maybe(fc.integer({ min: 0, max: 42 * 86_400 })),
      took: maybe(fc.integer({ min: -20_000, max: 400_000 })),
    })
    .map(({ age, took, ...facts }) => ({
      ...facts,
      created_at: age === null ? null : now - age * 1000,
      resolved_at: took === null ? null : now - (age ?? 0) * 1000 + took * 1000,
    }));
  return fc.sample(fc.noBias(ticket), { seed, numRuns: count });
}

function inPeriod(timeZone: string, [from, to]: string[]) {
  const dates = new Intl.DateTimeFormat("en-CA", { timeZone });
  return (instant) => !from || (instant !== null && dates.format(instant) >= from && dates.format(instant) <= to);
}

const counted = (breakdown) => Object.fromEntries(breakdown.filter((row) => row.count).map((r) => [r.value, r.count]));

function countBy(tickets, field: string) {
  const groups = Object.groupBy(tickets, (ticket) => ticket[field] ?? "unknown");
  return Object.fromEntries(Object.entries(groups).map(([value, group]) => [value, group.length]));
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

async function expectTrueFigures(desk, tickets, zone: string) {
  for (const dates of [[], ["2026-10-26", "2026-11-01"], ["2026-11-01", "2026-11-01"], ["2026-10-01", "2026-10-31"]]) {
    const period = dates.length ? { period: dates.join("..") } : {};
    const within = inPeriod(zone, dates);
    const created = tickets.filter((ticket) => within(ticket.created_at));
    const scores = created.map((ticket) => ticket.satisfaction_score).filter(Boolean);
    const statistics = await desk.call("get_ticket_statistics", period);
    expect(statistics.total).toBe(created.length);
    expect(counted(statistics.by_status)).toEqual(countBy(created, "status"));
    expect(counted(statistics.by_priority)).toEqual(countBy(created, "priority"));
    expect(counted(statistics.by_type)).toEqual(countBy(created, "issue_type"));
    expect(statistics.satisfaction).toMatchObject({ count: scores.length, average: expect.closeTo(mean(scores), 2) });

    const spans = tickets
      .filter((ticket) => !["open", "in_progress", "pending"].includes(ticket.status))
      .filter((ticket) => ticket.created_at !== null && ticket.resolved_at !== null && within(ticket.resolved_at))
      .map((ticket) => (ticket.resolved_at - ticket.created_at) / hour);
    const hours = spans.filter((span) => span >= 0).sort((a, b) => a - b);
    const times = await desk.call("analyze_resolution_time", period);
    expect(times).toMatchObject({
      count: hours.length,
      mean_hours: expect.closeTo(mean(hours), 2),
      min_hours: expect.closeTo(hours[0], 2),
      max_hours: expect.closeTo(hours.at(-1), 2),
      left_out: { negative: spans.length - hours.length },
    });
    expect(Math.abs(times.median_hours / hours[Math.ceil(hours.length / 2) - 1] - 1)).toBeLessThan(0.01);
    expect(Math.abs(times.p90_hours / hours[Math.ceil((hours.length * 9) / 10) - 1] - 1)).toBeLessThan(0.01);
  }
}

test.for(transports)("%s: statistics and resolution times equal a brute-force count", async (transport) => {
  const tickets = await randomTickets(transports.indexOf(transport), 600);
  const desk = await openDesk({ transport, tickets, now, settings: { time_zone: "America/New_York" } });
  await expectTrueFigures(desk, tickets, "America/New_York");
});

test("many small writes give the same figures, in histograms that stay folded", async () => {
  const tickets = await randomTickets(7, 1500);
  const desk = await openDesk({ now });
  for (let at = 0; at < tickets.length; at += 50) await desk.seed(tickets.slice(at, at + 50));
  await expectTrueFigures(desk, tickets, "UTC");
  const [{ count, calendar }] = await desk.sql(
    "select count, calendar from histograms where dimension = 'total' and measure = 'resolution' order by day limit 1",
  );
  expect(calendar.split(",").length / 3).toBeLessThan(count * 0.9);
});

test("an empty desk has no data rather than zeros", async () => {
  const desk = await openDesk();
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 0, satisfaction: { average: null } });
  expect(await desk.call("analyze_resolution_time")).toMatchObject({ count: 0, mean_hours: null, max_hours: null });
});

test("changing the time zone moves a ticket to another day at once", async () => {
  const desk = await openDesk({ now, tickets: [{ created_at: "2026-11-03T17:00:00Z" }] });
  expect((await desk.call("get_ticket_statistics")).created_today).toBe(0);
  await desk.fetch("/api/settings", { method: "PATCH", json: { time_zone: "Asia/Shanghai" } });
  expect((await desk.call("get_ticket_statistics")).created_today).toBe(1);
});

test("a large desk is counted again in the background, along with the tickets written meanwhile", async () => {
  const tickets = await randomTickets(11, 5200);
  const desk = await openDesk({ now, tickets: tickets.slice(0, 5000) });
  const response = await desk.fetch("/api/settings", { method: "PATCH", json: { time_zone: "Asia/Kolkata" } });
  expect(await response.json()).toMatchObject({ job_id: expect.any(String) });
  for (let at = 5000; at < tickets.length; at += 20) await desk.seed(tickets.slice(at, at + 20));
  await desk.jobsDone();
  await expectTrueFigures(desk, tickets, "Asia/Kolkata");
  expect(await desk.sql("select distinct generation from rollups")).toHaveLength(1);
});

test("thousands of types give the commonest and one row for the rest", async () => {
  const tickets = Array.from({ length: 2000 }, (_, n) => ({ issue_type: n % 2 ? "Refund" : `Type ${n}` }));
  const { by_type } = await (await openDesk({ tickets })).call("get_ticket_statistics");
  expect(by_type[0]).toEqual({ value: "Refund", label: "Refund", count: 1000 });
  expect(by_type.at(-1)).toEqual({ value: "(other)", label: "Other", count: 971 });
});
