import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

const now = Date.parse("2026-11-04T12:01:00Z");
const hour = 3_600_000;

const many = (count: number, ticket: object) => Array.from({ length: count }, () => ticket);

function solved(daysAgo: number, hours: number, facts: object = {}) {
  const created_at = now - daysAgo * 24 * hour;
  return { status: "resolved", created_at, resolved_at: created_at + hours * hour, ...facts };
}

const cachedKeys = async (desk) => (await (await desk.bindings()).CACHE.list({ prefix: "report:" })).keys;

test("an empty desk says so, and gets no advice", async () => {
  const desk = await openDesk({ now });
  expect(await desk.read("tickets://report")).toBe(
    "# Ticketdesk support report\n\nAs of 2026-11-04 12:01 (UTC).\n\nThe desk has no tickets yet.\n",
  );
});

test("tickets from years ago, or with no date, are in the whole desk's figures", async () => {
  const tickets = [
    solved(900, 2, { issue_type: "退款", priority: "high", satisfaction_score: 5 }),
    solved(800, 7, { issue_type: "退款", priority: "low", satisfaction_score: 2 }),
    { status: "closed", issue_type: "退款", satisfaction_score: 4 },
    { status: "open", issue_type: "Damage", priority: "high" },
  ];
  const desk = await openDesk({ now, tickets });
  const report = await desk.read("tickets://report");
  for (const line of [
    "No ticket was created or resolved in the period 2026-10-29 to 2026-11-04. The newest is from 2024-08-26.",
    "4 tickets in total",
    "| Resolved | 2 | 50.0% |",
    "| High | 2 | 50.0% |",
    "| 退款 | 3 | 75.0% |",
    "| Undated | 1 | 100.0% |",
    "Mean rating 3.67 out of 5, from 3 ratings.",
    "| Hours | 4.5 | 2 | 7 | 2 | 7 |",
    "Left out: 1 with a time missing.",
    "1 of 3 ratings (33.3%) gave 1 or 2 stars",
  ]) {
    expect(report).toContain(line);
  }
  const chinese = await desk.read("tickets://report?lang=zh-CN");
  expect(chinese).toContain("| 已解决 | 2 | 50.0% |");
  expect(chinese.replace(/Ticketdesk|Damage|SLA|UTC|P90/g, "")).not.toMatch(/[a-z]/i);
});

test("a desk's first week is not called worse than the week before it had tickets", async () => {
  const desk = await openDesk({ now, tickets: many(15, { status: "open", created_at: now - 24 * hour }) });
  const report = await desk.read("tickets://report");
  expect(report).toContain("leaving a backlog of 15.");
  expect(report).not.toContain("Worse than before");
});

test("a period is set against the one before, and the advice follows its figures", async () => {
  const tickets = [
    ...many(20, solved(16, 1, { assignee: "Mei", satisfaction_score: 5 })),
    ...many(10, solved(5, 3, { assignee: "Mei", satisfaction_score: 4 })),
    ...many(15, { status: "open", created_at: now - 6 * 24 * hour, assignee: "Arjun" }),
  ];
  const desk = await openDesk({ now, tickets });
  const report = await desk.read("tickets://report?period=last_week");
  for (const line of [
    "2026-10-26 to 2026-11-01, against 2026-10-19 to 2026-10-25.",
    "| New tickets | 25 | 20 | +5 (+25.0%) |",
    "| Backlog | 15 | 0 | +15 |",
    "| Resolution time | 3 h | 1 h | +2 h |",
    "| Satisfaction | 4.00 | 5.00 | −1.00 |",
    "25 tickets came in and 10 were resolved, leaving a backlog of 15.",
    "Worse than before: backlog, resolution time, satisfaction, SLA attainment.",
    "| 2026-10-30 Fri | 10 | 10 |",
    "| Arjun | 15 | 0 |",
    "| 12:00–12:59 | 25 | 100.0% |",
    "15 tickets past the SLA deadline",
    "it grew from 0 to 15, with 25 created and 10 resolved",
    "Move some work from “Arjun”",
  ]) {
    expect(report).toContain(line);
  }
  expect(report).not.toContain("unhappy");
  expect(await desk.prompt("weekly_review")).toContain(report);
  expect(await desk.prompt("weekly_review", { lang: "zh" })).toMatch(/\| 新建工单 \| 25 \| 20 \|.*请根据上面的报告/s);
  await expect(desk.read("tickets://report?period=soon")).rejects.toThrow(/last_week/);
  await expect(desk.read("tickets://report?lang=fr")).rejects.toThrow(/en or zh/);
});

test("tickets that came without a status are not said to be unresolved, or to leave no backlog", async () => {
  const desk = await openDesk({ now, tickets: many(3, { created_at: now - hour }) });
  const report = await desk.read("tickets://report");
  expect(report).toContain("3 tickets came in. None has a status, so the backlog is unknown.");
  expect(report).not.toMatch(/^\| (Resolved|Backlog) /m);
});

test("users' text stays text", async () => {
  const markup = "a|b\n# c <img> ![d](http://e) *f* `g` www.h.i";
  const tickets = many(5, solved(1, 1, { issue_type: markup, assignee: markup }));
  const desk = await openDesk({ now, tickets, settings: { shop_name: markup } });
  const report = await desk.read("tickets://report");
  const escaped = String.raw`a\|b \# c &lt;img&gt; !\[d\](http\://e) \*f\* \`g\` www\.h.i`;
  expect(report).toContain(`# ${escaped} support report\n`);
  expect(report).toContain(`| ${escaped} | 5 | 100.0% |`);
  expect(report).not.toMatch(/<|!\[|a\|b|^# c|http:/m);
});

test("thousands of long values, over years, keep the report small", async () => {
  const tickets = Array.from({ length: 2000 }, (_, n) => {
    const name = `${n}${"很长的名字".repeat(20)}`;
    return solved(n % 2 ? n % 14 : n, 1, { issue_type: name, assignee: name, satisfaction_score: 1 + (n % 5) });
  });
  const desk = await openDesk({ now, tickets, settings: { language: "zh" } });
  for (const query of ["", "?period=last_30_days", "?period=1900-01..2999-12"]) {
    expect(Buffer.byteLength(await desk.read(`tickets://report${query}`))).toBeLessThan(10_000);
  }
});

test("the report comes from memory or KV until a write or five minutes make it stale", async () => {
  const desk = await openDesk({ now, tickets: [solved(1, 1)] });
  const read = () => desk.measure(() => desk.read("tickets://report"));
  const { result } = await read();
  await expect.poll(() => cachedKeys(desk)).toHaveLength(1);
  await expect.poll(async () => (await desk.bindings()).CACHE.get("topics")).not.toBeNull();
  expect(await read()).toMatchObject({ result, batches: 1, kvReads: 0, kvWrites: 0 });
  await desk.control("forget");
  const { read: anew } = await desk.connect("sessionless");
  await desk.fail({ binding: "DB", matching: "from histograms" });
  expect(await desk.measure(() => anew("tickets://report"))).toMatchObject({ result, kvReads: 2, kvWrites: 0 });
  await desk.heal();
  await desk.call("create_ticket", { subject: "One more" });
  expect((await read()).result).toContain("2 tickets in total");
  await desk.fetch("/api/settings", { method: "PATCH", json: { shop_name: "Lantern" } });
  expect((await read()).result).toContain("# Lantern");
  await desk.setClock(now + 3 * 60_000);
  expect((await read()).result).toContain("As of 2026-11-04 12:01");
  await desk.setClock(now + 4 * 60_000);
  expect((await read()).result).toContain("As of 2026-11-04 12:05");
});

test("the report is served, and stays current, while KV fails", async () => {
  const desk = await openDesk({ now, tickets: [solved(1, 1)] });
  await desk.fail({ binding: "CACHE", times: Infinity });
  expect(await desk.read("tickets://report")).toContain("1 ticket in total");
  await desk.seed([solved(2, 1)]);
  expect(await desk.read("tickets://report")).toContain("2 tickets in total");
});

test("a busy desk does not spend the day's KV writes on reports", async () => {
  const desk = await openDesk({ now });
  const { kvWrites } = await desk.measure(async () => {
    for (let total = 1; total <= 30; total++) {
      await desk.seed([{}]);
      expect(await desk.read("tickets://report")).toMatch(new RegExp(`^${total} tickets? in total`, "m"));
    }
  });
  expect(kvWrites).toBeLessThan(25);
  expect(await desk.measure(() => desk.read("tickets://report"))).toMatchObject({ batches: 1 });
});
