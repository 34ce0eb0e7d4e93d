import { describe, expect, test } from "vitest";
import { bruteForce, randomTickets } from "../../support/brute-force.ts";
import { openDesk } from "../../support/desk.ts";
import { damageIn } from "../../support/doctor.ts";
import { importFile, undoImport } from "../../support/import.ts";
import { signedIn } from "../../support/pages.ts";

/** A Wednesday. */
const now = Date.parse("2026-11-04T12:00:00Z");
const day = 86_400_000;

const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
const analyze = (desk, metric: string, question = {}) => desk.call("analyze_tickets", { metric, ...question });
const csv = (header: string, count: number, row: (n: number) => string) =>
  [header, ...Array.from({ length: count }, (_, n) => row(n))].join("\n");

describe("an old export with dates but no times, and no resolve times or reopenings", async () => {
  const desk = await openDesk({ now, capabilities });
  // Ten tickets a day, from 29 July to the end of August 2023. August has five Tuesdays and four Saturdays.
  const dateOf = (n: number) =>
    new Date(Date.parse("2023-07-29") + Math.floor(n / 10) * day).toISOString().slice(0, 10);
  const saturdays = ["05", "12", "19", "26"].map((date) => `s${date},Question,Solved,2023-08-${date}`);
  await importFile(
    desk,
    [csv("id,subject,status,created_at", 340, (n) => `n${n},Question,Solved,${dateOf(n)}`), ...saturdays].join("\n"),
  );
  const period = "2023-08";

  test("what it does not say is unknown, not zero", async () => {
    for (const metric of ["resolved", "backlog", "reopen_rate"]) {
      expect((await analyze(desk, metric, { period })).total.value, metric).toBeNull();
    }
    expect((await analyze(desk, "resolved")).total.value).toBe(344);
    expect((await analyze(desk, "reopen_rate")).left_out).toMatchObject({ no_reopen_data: 344 });
    const { rows } = await analyze(desk, "volume", { group_by: "hour" });
    expect(rows.filter(({ count }) => count)).toMatchObject([{ group: "unknown", count: 344 }]);
    const explained = await desk.call("explain_change", { metric: "resolved", period: "2023-08-21..2023-08-27" });
    expect(explained).toMatchObject({ current: null, previous: null, verdict: "no_data" });
  });

  test("a month is not compared with three days of the one before", async () => {
    const coverage = expect.stringContaining("begins on 2023-07-29");
    const question = { metric: "volume", period, compare: true };
    const { structuredContent, _meta } = await desk.client.callTool({ name: "analyze_tickets", arguments: question });
    expect(structuredContent).toMatchObject({ coverage, total: { value: 314, change: null } });
    expect(_meta["ticketdesk/chart"]).toEqual(coverage);
    expect(_meta["ticketdesk/chart"]).not.toContain("%");
    const explained = await desk.call("explain_change", { metric: "volume", period });
    expect(explained).toMatchObject({ coverage, change: null, verdict: "short_history", drivers: [] });
    const covered = await analyze(desk, "volume", { period: "2023-08-21..2023-08-27", compare: true });
    expect([covered.coverage, covered.total.change]).toEqual([undefined, 0]);
  });

  test("the report says the same, and finds the busiest weekday by its mean", async () => {
    const page = await (await signedIn(desk)).text(`/report?period=${period}`);
    for (const report of [await desk.read(`tickets://report?period=${period}`), page]) {
      expect(report).toContain("how many were resolved in the period is unknown");
      expect(report).toContain("The data begins on 2023-07-29");
      expect(report).toContain("The busiest weekday was Saturday, with an average of 11 a day.");
      expect(report).not.toMatch(/00:00|Reopen rate|than before|\+\d[\d,.]*%/);
    }
    expect(await desk.read(`tickets://report?period=${period}&lang=zh`)).toMatch(
      /均未知.*数据始于 2023-07-29.*最忙的是周六/s,
    );
  });

  test("whatever looks at this week says where the data is", async () => {
    const answers = await Promise.all([
      desk.call("explain_change", { metric: "volume" }),
      desk.call("detect_emerging_issues"),
      desk.call("get_ticket_statistics", { period: "this_week" }),
      desk.call("analyze_resolution_time", { period: "this_week" }),
      analyze(desk, "volume", { period: "this_week" }),
      desk.read("tickets://stats/weekly"),
    ]);
    for (const { coverage } of answers) expect(coverage).toContain("from 2023-07-29 to 2023-08-31");
    expect(await desk.read("tickets://report")).toContain("The newest is from 2023-08-31.");
  });
});

test("reopenings come from a first and a latest resolve time, also for tickets that were imported without", async () => {
  const desk = await openDesk({ now });
  const rows = [
    ["1", "已完结", "2026-10-01 09:00", "2026-10-01 10:00", "2026-10-01 10:00"],
    ["2", "已完结", "2026-10-01 09:00", "2026-10-01 10:00", "2026-10-02 10:00"],
    ["3", "受理中", "2026-10-01 09:00", "2026-10-01 10:00", "2026-10-01 10:00"],
    ["4", "受理中", "2026-10-01 09:00", "", ""],
  ];
  const load = (last: string) => {
    const file = csv(`工单号,状态,创建时间,工单首次完结时间,${last}`, rows.length, (n) => rows[n].join());
    return importFile(desk, file, { source: "helpdesk" });
  };
  const rate = async () => (await analyze(desk, "reopen_rate")).total;
  // Closing comes after a resolve without any reopening.
  await load("关闭时间");
  expect(await rate()).toMatchObject({ value: null, count: 0 });
  const { job_id } = await load("工单最近完结时间");
  expect(await rate()).toMatchObject({ value: 0.667, count: 3 });
  expect(await load("工单最近完结时间")).toMatchObject({ updated: 0, unchanged: 4 });
  await undoImport(desk, job_id);
  expect(await rate()).toMatchObject({ value: null, count: 0 });
});

test("the upgrade finds the tickets that were imported without their reopenings", async () => {
  const desk = await openDesk({ now, tickets: [{ status: "resolved" }] });
  await importFile(desk, "id,subject,status\nA1,Lid,solved\nA2,Lid,solved\nA3,Lid,open\nA4,Lid,open");
  await importFile(desk, "id,subject,status,reopens\nB1,Lid,solved,0\nB2,Lid,solved,2");
  await desk.call("update_tickets", { ticket_nos: ["A2"], status: "open" });
  await desk.call("update_tickets", { ticket_nos: ["A3"], status: "resolved" });
  const marked = () => desk.sql("select ticket_no from tickets where reopens_unknown order by 1");
  const expected = [{ ticket_no: "A1" }, { ticket_no: "A2" }];
  expect(await marked()).toEqual(expected);
  await desk.sql("update tickets set reopens_unknown = null");
  await desk.sql("update desk set data_format = 1, revision = 'older'");
  expect((await analyze(desk, "reopen_rate")).total).toMatchObject({ value: 0.25, count: 4 });
  expect(await marked()).toEqual(expected);
  expect(await damageIn(desk)).toEqual({});
});

test("the week's backlog adds up, as by brute force", async () => {
  const tickets = await randomTickets(11, 300, now);
  const desk = await openDesk({ now, tickets });
  const monday = Date.parse("2026-11-02");
  const count = (metric: string, from: number, to: number) =>
    bruteForce(tickets, "UTC", now)({ metric }, [from, to]).total.length;
  const { backlog_flow: flow } = await desk.read("tickets://stats/weekly");
  const sunday = monday + 7 * day - 1;
  expect(flow).toMatchObject({
    start: count("backlog", monday - 7 * day, monday - 1),
    created: count("volume", monday, sunday),
    resolved: count("resolved", monday, sunday),
    end: count("backlog", monday, sunday),
  });
  expect(flow.start + flow.created - flow.created_outside - flow.resolved + flow.resolved_outside).toBe(flow.end);
});

test("a backlog that fell this week has not grown, although it was lower at this point of last week", async () => {
  const at = (date: string) => Date.parse(`2026-${date}T10:00:00Z`);
  const many = (length: number, ticket: object) => Array.from({ length }, () => ticket);
  const tickets = [
    ...many(12, { status: "open", created_at: at("10-26") }),
    ...many(20, { status: "open", created_at: at("10-30") }),
    ...many(30, { status: "resolved", created_at: at("10-30"), resolved_at: at("11-03") }),
    ...many(2, { status: "open", created_at: at("11-03") }),
  ];
  const desk = await openDesk({ now, tickets });
  const report = await desk.read("tickets://report?period=this_week");
  expect(report).toContain(
    "2 tickets came in and 30 were resolved, leaving a backlog of 34. It was 62 when the period began.",
  );
  expect(report).not.toMatch(/grew|before: [^.]*backlog/);
  expect(await desk.read("tickets://report?period=2026-10-30")).toContain(
    "it grew from 12 to 62, with 50 created and 0 resolved.",
  );
});
