import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

// A Wednesday.
const now = "2026-11-04T12:00:00Z";

const many = (count: number, ticket: object) =>
  Array.from({ length: count }, () => ({ created_at: "2026-11-02T09:00:00Z", ...ticket }));

test("a running week is compared with the same part of the last, and the answer says so", async () => {
  const times = ["10-26T00:00:00", "10-28T12:00:00", "10-28T12:00:01", "11-01T23:59:59", "11-04T08:00:00"];
  const desk = await openDesk({ now, tickets: [{}, ...times.map((time) => ({ created_at: `2026-${time}Z` }))] });
  expect(await desk.call("analyze_tickets", { metric: "volume", period: "this_week", compare: true })).toMatchObject({
    definition: "Tickets created in the period.",
    time_zone: "UTC",
    period: { from: "2026-11-02", to: "2026-11-08", until: "2026-11-04T12:00:00+00:00" },
    previous_period: { from: "2026-10-26", to: "2026-10-28", until: "2026-10-28T12:00:00+00:00" },
    rows: [{ group: "all", value: 1, count: 1, previous: { value: 2 }, change: -1 }],
    left_out: { undated: 1 },
  });
  expect((await desk.read("tickets://stats/weekly")).metrics).toMatchObject({
    volume: { current: { value: 1 }, previous: { value: 2 }, change: -1 },
    satisfaction: { current: { value: null }, change: null },
  });
});

test("what a duration cannot count is left out, by reason", async () => {
  const tickets = [
    ...many(3, { first_reply_at: "2026-11-02T10:30:00Z" }),
    ...many(2, { first_reply_at: "2026-11-02T08:00:00Z" }),
    ...many(4, {}),
  ];
  expect(await (await openDesk({ now, tickets })).call("analyze_tickets", { metric: "first_reply" })).toMatchObject({
    total: { value: 1.5, count: 3, small_sample: true },
    left_out: { negative: 2, no_reply_time: 4 },
  });
});

test("a small sample is flagged, and not ranked first", async () => {
  const tickets = [
    ...many(2, { assignee: "Lucky", satisfaction_score: 5 }),
    ...many(10, { assignee: "Steady", satisfaction_score: 3 }),
    ...many(10, { satisfaction_score: 4 }),
  ];
  const desk = await openDesk({ now, tickets });
  expect((await desk.call("analyze_tickets", { metric: "satisfaction", group_by: "assignee" })).rows).toEqual([
    { group: "unknown", label: "Unassigned", value: 4, count: 10 },
    { group: "Steady", value: 3, count: 10 },
    { group: "Lucky", value: 5, count: 2, small_sample: true },
  ]);
});

test("thousands of values give the top ones and one row for the rest", async () => {
  const tickets = Array.from({ length: 2000 }, (_, n) => ({
    created_at: Date.parse(now) - n * 3_600_000 * 8,
    first_reply_at: Date.parse(now) - n * 3_600_000 * 8 + (n % 2 ? 3_600_000 : 7_200_000),
    product: n % 2 ? "Kettle" : `Product ${n}`,
    order_no: n % 2 ? "A-1" : `B-${n}`,
  }));
  const desk = await openDesk({ now, tickets });
  for (const group_by of ["product", "order_no"]) {
    const { rows } = await desk.call("analyze_tickets", { metric: "first_reply", group_by });
    expect(rows).toHaveLength(21);
    expect(rows[0]).toMatchObject({ value: 1, count: 1000 });
    expect(rows.at(-1)).toMatchObject({ group: "(other)", value: 2, count: 981 });
  }
  const daily = await desk.call("analyze_tickets", { metric: "first_reply", group_by: "day" });
  expect(daily.rows[0]).toMatchObject({ group: "(other)", label: "Earlier" });
  expect(daily.rows.at(-1).group).toBe("2026-11-04");
  expect(daily.rows.reduce((sum, { count }) => sum + count, 0)).toBe(2000);
  expect(JSON.stringify(daily).length).toBeLessThan(10_000);
});

test("the cost of an analysis is that of its period, however many older tickets there are", async () => {
  const done = { status: "closed", priority: "high", issue_type: "Refund", channel: "chat", assignee: "Mei" };
  const desk = await openDesk({ now, tickets: many(20, { ...done, resolved_at: "2026-11-03T09:00:00Z" }) });
  const questions = ["volume", "resolved", "backlog", "resolution", "sla_attainment"].flatMap((metric) => [
    { metric, group_by: "assignee", period: "this_week", compare: true },
    { metric, group_by: "hour", period: "this_week", compare: true, priority: "high", channel: "chat" },
    { metric, group_by: "tag", period: "this_week", compare: true, status: "closed" },
    { metric, group_by: "status", period: "this_week", compare: true, issue_type: "Refund" },
  ]);
  async function costs() {
    const rows = {};
    for (const question of questions) {
      const { rowsRead } = await desk.measure(() => desk.call("analyze_tickets", question));
      rows[JSON.stringify(question)] = rowsRead;
    }
    return rows;
  }
  const before = await costs();
  await desk.seed(many(1000, { ...done, created_at: "2026-05-04T09:00:00Z", resolved_at: "2026-05-05T09:00:00Z" }));
  for (const [question, rows] of Object.entries(await costs())) {
    expect(rows, question).toBeLessThan(before[question] + 50);
  }
});

test("every filter at once stays within what D1 allows a statement", async () => {
  const facts = { priority: "high", issue_type: "a", assignee: "b", order_no: "c", product: "d", carrier: "e" };
  const tickets = many(1, {
    ...facts,
    status: "open",
    channel: "f",
    tags: ["g"],
    customer_name: "h",
    satisfaction_score: 1,
  });
  const desk = await openDesk({ now, tickets });
  const filters = { ...facts, status: "backlog", channel: "f", tag: "g", customer: "h", max_score: 2 };
  const question = { metric: "backlog", group_by: "tag", period: "this_week", compare: true, ...filters };
  expect((await desk.call("analyze_tickets", question)).rows).toMatchObject([
    { group: "g", value: 1, previous: { value: 0 } },
  ]);
});

test("an impossible question names what would work", async () => {
  const desk = await openDesk({ now, tickets: many(1, { carrier: "Northline" }) });
  const asking = (question) => expect(desk.call("analyze_tickets", { metric: "volume", ...question })).rejects;
  await asking({ metric: "mood" }).toThrow(/first_reply.*reopen_rate/);
  await asking({ group_by: "colour" }).toThrow(/issue_type.*weekday/);
  await asking({ period: "2026-13" }).toThrow(/last_week/);
  await asking({ compare: true }).toThrow(/needs a period/);
  await asking({ carrier: "Northlin" }).toThrow(/nearest are "Northline"/);
});

test("tickets without a status or a date are not taken for an empty backlog, or for days without tickets", async () => {
  const desk = await openDesk({
    tickets: [{ created_at: "2026-12-01T09:00:00Z" }, { status: "closed", resolved_at: "2026-11-20T09:00:00Z" }],
  });
  expect(await desk.call("get_queue")).toMatchObject({ backlog: { total: 0 }, no_status: 1 });
  expect((await desk.call("analyze_tickets", { metric: "backlog" })).left_out).toEqual({ no_status: 1 });
  const { rows, left_out } = await desk.call("analyze_tickets", { metric: "volume", group_by: "day" });
  expect([rows, left_out]).toEqual([[{ group: "2026-12-01", value: 1, count: 1 }], { undated: 1 }]);
});
