import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { manyOpen, now, open } from "../../support/tickets.ts";

const hour = 3_600_000;
const instant = Date.parse("2026-12-02T14:10:00Z");
const numbers = (entries) => entries.map(({ ticket_no }) => ticket_no);

const sampled = await fc.sample(
  fc.noBias(
    fc.record({
      status: fc.constantFrom("open", "open", "in_progress", "in_progress", "pending", "closed", null),
      priority: fc.constantFrom("low", "medium", "high", "urgent", null),
      assignee: fc.constantFrom("Mei", "王芳", null),
      age: fc.option(fc.oneof(...[6, 30, 120, 1000].map((max) => fc.integer({ min: 0, max: max * 3600 }))), {
        freq: 9,
      }),
      replied: fc.boolean(),
    }),
  ),
  { seed: 5, numRuns: 200 },
);
const drafts = sampled.map(({ age, replied, ...facts }, n) => {
  const created_at = age === null ? null : instant - age * 1000;
  return { ...facts, ticket_no: `T${n}`, created_at, first_reply_at: replied ? created_at : null };
});

test("the queue equals what the tickets' own details say, for everybody and for one assignee", async () => {
  const desk = await openDesk({ now: instant, tickets: drafts, settings: { time_zone: "Europe/Berlin" } });
  const active = [];
  for (const draft of drafts.filter(({ status }) => status === "open" || status === "in_progress")) {
    const clocks = Object.values((await desk.read(`tickets://${draft.ticket_no}`)).sla);
    const state = ["breached", "at_risk"].find((state) => clocks.some((clock) => clock.state === state));
    const due = Math.min(9e15, ...clocks.flatMap(({ due_at }) => (due_at ? Date.parse(due_at) : [])));
    active.push({ ...draft, state, due });
  }
  active.sort((one, other) => one.due - other.due);
  const weight = ({ priority, state }) =>
    ["low", "medium", "high", "urgent"].indexOf(priority ?? "medium") + (state || priority === "urgent" ? 10 : 0);

  for (const [assignee, limit] of [
    [undefined, 4],
    [undefined, 50],
    ["mei", 50],
    ["unknown", 9],
  ]) {
    const theirs = (tickets) =>
      tickets.filter((t) => !assignee || (t.assignee ?? "unknown").toLowerCase() === assignee);
    const backlog = theirs(drafts).filter(({ status }) => status && status !== "closed");
    const queue = await desk.call("get_queue", { assignee, limit });
    for (const state of ["breached", "at_risk"]) {
      const expected = theirs(active).filter((ticket) => ticket.state === state);
      expect(expected.length).toBeGreaterThan(0);
      expect([queue[state].count, numbers(queue[state].tickets)]).toEqual([
        expected.length,
        numbers(expected).slice(0, limit),
      ]);
    }
    expect(numbers(queue.next)).toEqual(
      numbers(theirs(active).toSorted((a, b) => weight(b) - weight(a))).slice(0, limit),
    );
    const waiting = backlog.filter((t) => t.status === "open" && t.created_at && !t.first_reply_at);
    expect(numbers(queue.longest_waiting)).toEqual(
      numbers(waiting.toSorted((a, b) => a.created_at - b.created_at)).slice(0, limit),
    );
    const band = ({ created_at }) =>
      created_at ? [1, 3, 7, 30, Infinity].findIndex((days) => instant - created_at < days * 24 * hour) : 5;
    expect(queue.by_age.map(({ count }) => count)).toEqual(
      [0, 1, 2, 3, 4, 5].map((n) => backlog.filter((ticket) => band(ticket) === n).length),
    );
    expect(queue.backlog.total).toBe(backlog.length);
    expect(Object.fromEntries(queue.by_assignee.map(({ assignee, count }) => [assignee, count]))).toEqual(
      Object.fromEntries(
        [...Map.groupBy(backlog, (t) => t.assignee ?? "unknown")].map(([name, all]) => [name, all.length]),
      ),
    );
  }
  await expect(desk.call("get_queue", { assignee: "Mai" })).rejects.toThrow(/nearest are "Mei"/);
});

test("its cost grows neither with closed tickets nor with an old backlog", async () => {
  const old = { created_at: "2026-06-01T09:00:00Z" };
  const batch = (count, prefix) => [
    ...manyOpen(count, old, `${prefix}O`),
    ...manyOpen(count, { created_at: null }, `${prefix}U`),
    ...manyOpen(count, { status: "closed", created_at: "2026-11-30T12:00:00Z" }, `${prefix}C`),
  ];
  const desk = await openDesk({ now, tickets: [open("NEW"), ...batch(10, "A")] });
  const small = await desk.measure(() => desk.call("get_queue"));
  await desk.seed(batch(600, "B"));
  const large = await desk.measure(() => desk.call("get_queue"));
  expect(large.result.breached.count).toBe(610);
  expect(large.rowsRead).toBeLessThan(small.rowsRead * 1.1);
  expect(large.batches).toBe(1);
});

test("of a burst on one day, it reads each ticket that is still in time once, and no others", async () => {
  const burst = Array.from({ length: 2400 }, (_, n) =>
    open(`T${n}`, { created_at: Date.parse("2026-12-06") + n * 36_000 }),
  );
  const desk = await openDesk({ now: "2026-12-07T09:30:00Z", tickets: burst });
  const inTime = await desk.measure(() => desk.call("get_queue"));
  expect(inTime.result).toMatchObject({ breached: { count: 0 }, at_risk: { count: 0 } });
  expect(inTime.rowsRead).toBeLessThan(2400 + 300);
  await desk.setClock("2026-12-07T13:30:00Z");
  const overdue = await desk.measure(() => desk.call("get_queue"));
  expect([overdue.result.breached.count, overdue.result.by_age[0].count]).toEqual([2400, 1049]);
  expect(overdue.rowsRead).toBeLessThan(300);
});

test.for([
  ["Asia/Kathmandu", "2026-10-25T00:00:00Z"],
  ["Europe/Berlin", "2026-10-25T01:00:00Z"],
  ["Pacific/Chatham", "2026-04-04T14:00:00Z"],
])("in %s, ages are exact around %s", async ([time_zone, middle]) => {
  const instants = Array.from({ length: 37 }, (_, n) => Date.parse(middle) + ((n - 18) * hour) / 6);
  const tickets = instants.map((created_at, n) => open(`T${n}`, { created_at }));
  const desk = await openDesk({ tickets, settings: { time_zone } });
  for (const limit of instants.filter((_, n) => n % 3 === 1)) {
    await desk.setClock(limit + 24 * hour);
    expect((await desk.call("get_queue")).by_age[0].count).toBe(instants.filter((at) => at > limit).length);
  }
});

test("an empty desk has an empty queue; reasons and the prompt come in the desk's language", async () => {
  const desk = await openDesk({ now, settings: { language: "zh" } });
  expect(await desk.call("get_queue")).toMatchObject({ backlog: { total: 0 }, next: [], breached: { count: 0 } });
  await desk.seed([open("T1")]);
  expect((await desk.call("get_queue")).next[0].why).toBe("中优先级；首次回复还剩 3 个工作小时");
  expect(await desk.prompt("triage_queue")).toContain("调用 get_queue。");
  expect(await desk.prompt("triage_queue", { lang: "en", assignee: "Mei" })).toContain('with the assignee "Mei"');
});
