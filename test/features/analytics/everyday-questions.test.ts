import { expect, test } from "vitest";
import { openDemo } from "../../support/demo.ts";

const desk = await openDemo();

const sql = async (query: string) => Object.values((await desk.sql(query))[0])[0];

// The demo's clock stands on Friday 18 December, in UTC.
const monday = Date.parse("2026-12-14T00:00:00Z");
const active = "status in ('open', 'in_progress', 'pending')";

test("why satisfaction fell, with the comments", async () => {
  const question = { metric: "satisfaction", period: "last_7_days" };
  const { total } = await desk.call("analyze_tickets", { ...question, compare: true });
  const { change, drivers } = await desk.call("explain_change", question);
  expect(total.change).toBeLessThan(-0.3);
  expect(change).toBe(total.change);
  expect(drivers[0]).toMatchObject({ dimension: "product", value: "Electric kettle" });
  expect(drivers[0].examples.map(({ comment }) => comment).join()).toMatch(/leak|漏水/i);
});

test("who is overloaded", async () => {
  const { rows } = await desk.call("analyze_tickets", { metric: "backlog", group_by: "assignee" });
  const held = await desk.sql(
    `select coalesce(assignee, 'unknown') as "group", count(*) as value from tickets where ${active} group by 1`,
  );
  expect(rows.map(({ group, value }) => ({ group, value }))).toEqual(expect.arrayContaining(held));
  expect(rows[0].value).toBe(Math.max(...held.map(({ value }) => value)));
});

test("median and p90 reply and resolution in business hours, against last week", async () => {
  for (const [metric, dated] of [
    ["first_reply", "created_at"],
    ["resolution", "resolved_at"],
  ]) {
    const question = { metric, business_hours: true, period: "this_week", compare: true };
    const { unit, total } = await desk.call("analyze_tickets", question);
    const rows = await desk.sql(`select ${metric}_business_seconds / 3600.0 as hours from tickets
      where ${dated} >= ${monday} and hours is not null order by hours`);
    expect(unit).toBe("business_hours");
    expect(total.count).toBe(rows.length);
    expect(total.median_hours / rows[Math.ceil(rows.length / 2) - 1].hours).toBeCloseTo(1, 1);
    expect(total.p90_hours / rows[Math.ceil((rows.length * 9) / 10) - 1].hours).toBeCloseTo(1, 1);
    expect(total.previous.p90_hours).toBeGreaterThan(total.previous.median_hours);
  }
});

test("backlog by age, and the reopen rate", async () => {
  const { by_age } = await desk.call("get_queue");
  const { total } = await desk.call("analyze_tickets", { metric: "reopen_rate" });
  expect(by_age.reduce((sum, { count }) => sum + count, 0)).toBe(
    await sql(`select count(*) from tickets where ${active}`),
  );
  expect(total.value).toBeCloseTo(
    await sql(
      `select avg(reopen_count > 0) from tickets where reopen_count > 0 or not ${active} and merged_into is null`,
    ),
    3,
  );
});

test.for([
  ["en", ["Headline figures", "What to do", "Trend", "Busy hours", "Frequent topics with no help article"]],
  ["zh", ["核心指标", "行动建议", "趋势", "繁忙时段", "缺少帮助文章的高频话题"]],
])("%s: the Monday report has trends, busy hours and topics that have no help article", async ([lang, titles]) => {
  const { result, batches } = await desk.measure(() => desk.call("fetch", { id: `tickets://report?lang=${lang}` }));
  const { text } = result;
  for (const title of titles) expect(text).toContain(`\n## ${title}\n`);
  const created = await sql(`select count(*) from tickets where created_at - ${monday} between 0 and 86399999`);
  expect(text).toMatch(new RegExp(`\\| 2026-12-14 \\S+ \\| ${created} \\|`));
  for (const incident of [/Northline/, /Electric kettle/, /E4102|gateway|网关/]) expect(text).toMatch(incident);
  expect(Buffer.byteLength(text)).toBeLessThan(10_000);
  // Its parts are written apart, and share their round trips. One more follows the topics into KV.
  expect(batches).toBeLessThanOrEqual(6);
});

test("a topic leaves the report once an article covers it", async () => {
  const gaps = async () => (await desk.read("tickets://report")).split("no help article\n")[1]?.split("##")[0] ?? "";
  const [, term] = /^\| (.+) \| \d+ \|$/m.exec(await gaps());
  await desk.call("save_document", { uri: "docs://help/new", content: `# ${term}\n\nWhat to do about ${term}.` });
  expect(await gaps()).not.toContain(`| ${term} |`);
});
