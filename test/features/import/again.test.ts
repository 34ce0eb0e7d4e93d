import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, scratchFolder } from "../../support/cli.ts";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, undoImport } from "../../support/import.ts";

const header = "id,subject,status,priority,assignee,created,comment,comment";
const monday = `${header}\n1,Late,open,low,Ann,2025-01-06 09:00,first,\n2,Cracked,open,low,,2025-01-06 10:00,,`;
const friday = `${header}\n1,Late,solved,high,,2025-01-06 09:00,first,zebra\n2,Cracked,open,low,,2025-01-06 10:00,,
3,New,open,low,,2025-01-10 10:00,,`;

const latestChange = async (desk) => (await desk.sql("select max(id) as id from changes"))[0].id;

test.for([
  ["with ids", monday, 2],
  ["without ids", "description,rating\n好评,5\n好评,5\n差评,1", 3],
  ["with a repeated id", "id,status,comment\n1,open,a\n2,open,\n1,solved,b\n1,,b", 2],
])("the same file %s changes nothing the second time", async ([, file, count]) => {
  const desk = await openDesk({ transport: null });
  expect(await importFile(desk, file)).toMatchObject({ created: count });
  const version = await latestChange(desk);
  expect(await importFile(desk, file)).toMatchObject({ created: 0, updated: 0, unchanged: count });
  expect(await latestChange(desk)).toBe(version);
});

test("rows with one id make one ticket, unless they are plainly two", async () => {
  const desk = await openDesk({ transport: null });
  const file = `${header}\n1,Late,open,low,Ann,2025-01-06,a,\n1,,solved,,,,b,\n1,Other,open,,,2025-02-02,,`;
  expect(await importFile(desk, file)).toMatchObject({ created: 1, repeated: 1, rejected_rows: [{ line: 4 }] });
  expect(await ticketsIn(desk)).toMatchObject([{ status: "resolved", assignee: "Ann", message_count: 2 }]);
});

test("a newer export updates tickets, also those without an id", async () => {
  const desk = await openDesk({ transport: null });
  await importFile(desk, monday);
  expect(await importFile(desk, friday)).toMatchObject({ created: 1, updated: 1, unchanged: 1, messages: 1 });
  expect((await ticketsIn(desk))[0]).toMatchObject({ status: "resolved", assignee: null, waiting_since: null });
  await importFile(desk, "subject,created,status\nLid,2025-01-06 09:00,open");
  const later = await importFile(desk, "subject,created,status\nLid,6 Jan 2025 9:00,closed", {
    time_zone: "Asia/Tokyo",
  });
  expect(later).toMatchObject({ created: 0, updated: 1 });
});

test("edits made here are reported and kept, until the user says otherwise", async () => {
  const desk = await openDesk();
  await importFile(desk, monday);
  await desk.call("update_tickets", { ticket_nos: ["1"], priority: "urgent" });
  const { change_id } = await desk.call("update_tickets", { ticket_nos: ["1"], assignee: "Bo" });
  await desk.call("undo_change", { change_id });
  const edited_tickets = [{ ticket_no: "1", fields: ["priority"] }];
  expect(await importFile(desk, friday)).toMatchObject({ edited_here: 1, edited_tickets });
  expect((await ticketsIn(desk))[0]).toMatchObject({ status: "resolved", priority: "urgent", assignee: null });
  expect(await importFile(desk, friday, { overwrite_edits: true })).toMatchObject({ updated: 1, edited_tickets });
  expect((await ticketsIn(desk))[0].priority).toBe("high");
});

test("a status that is kept keeps its resolution time, or its lack of one", async () => {
  const head = "id,status,created,resolved";
  const desk = await openDesk();
  await importFile(desk, `${head}\n1,open,2026-01-01,\n2,solved,2026-01-01,2026-01-02\n3,solved,2026-01-01,2026-01-02`);
  await desk.call("update_tickets", { ticket_nos: ["1"], status: "in_progress" });
  await desk.call("update_tickets", { ticket_nos: ["2", "3"], status: "closed" });
  await importFile(desk, `${head}\n1,solved,2026-01-01,2026-01-03\n2,open,2026-01-01,\n3,solved,2026-01-01,2026-01-03`);
  expect((await ticketsIn(desk)).map(({ status, resolved_at }) => [status, resolved_at?.slice(0, 10)])).toEqual([
    ["in_progress", undefined],
    ["closed", "2026-01-02"],
    ["closed", "2026-01-03"],
  ]);
});

test.for([
  ["other columns", "number,title,created\n9,Free,2025-01-06\n1,Boots,2025-01-06 09:00"],
  ["another creation time", `${header}\n9,Free,,,,,,\n1,Boots,open,low,,2024-05-05 09:00,,`],
])("an id that comes again with %s needs a source", async ([, file]) => {
  const desk = await openDesk({ transport: null });
  await importFile(desk, monday);
  const { questions } = await importFile(desk, file);
  expect(questions).toMatchObject([{ topic: "source", message: expect.stringContaining('"1" on line 3') }]);
  expect(await ticketsIn(desk)).toHaveLength(2);
  const same = await importFile(desk, file, { ...questions[0].choices[0].options, dry_run: true });
  expect(same).toMatchObject({ created: 1, updated: 1 });
  expect(await importFile(desk, file, { source: "Shop2" })).toMatchObject({ created: 2 });
  expect((await ticketsIn(desk)).map(({ ticket_no }) => ticket_no)).toEqual(["1", "2", "9", "shop2-1"]);
  expect(await importFile(desk, file, { source: "shop2" })).toMatchObject({ unchanged: 2 });
});

test("numbers of the desk's own form are never given out again", async () => {
  const desk = await openDesk();
  await importFile(desk, "id,subject\n,No id\nTD-1,One\nTD-4,Four");
  await desk.call("create_ticket", { subject: "Next" });
  expect(new Set((await ticketsIn(desk)).map(({ ticket_no }) => ticket_no)).size).toBe(4);
});

test("undo puts back the desk as it was, figures and search included", async () => {
  const desk = await openDesk({ now: "2025-02-01" });
  const first = await importFile(desk, monday);
  const snapshot = async () => [await ticketsIn(desk), await desk.call("get_ticket_statistics")];
  const before = await snapshot();
  const { change_id, job_id } = await importFile(desk, friday);
  expect(await desk.call("search_tickets", { query: "zebra" })).toMatchObject({ total: 1 });
  await desk.call("undo_change", { change_id });
  await desk.jobsDone();
  expect(await snapshot()).toEqual(before);
  expect(await desk.call("search_tickets", { query: "zebra" })).toMatchObject({ total: 0 });
  await expect(undoImport(desk, job_id)).rejects.toThrow(/undone already/);
  expect(await undoImport(desk, first.job_id)).toMatchObject({ removed: 2, kept: 0 });
  expect(await desk.sql("select 1 from tickets union all select 1 from origins")).toEqual([]);
});

test("undo leaves later work standing, and names it", async () => {
  const desk = await openDesk();
  await importFile(desk, monday);
  const { job_id } = await importFile(desk, friday);
  await desk.call("update_tickets", { ticket_nos: ["1"], priority: "urgent" });
  await desk.call("add_note", { ticket_no: "3", body: "Mine" });
  expect(await undoImport(desk, job_id)).toMatchObject({ removed: 0, kept_tickets: ["1", "3"] });
  expect(await ticketsIn(desk)).toMatchObject([{ status: "open", priority: "urgent" }, {}, { message_count: 1 }]);
});

test("what a merge holds is not reported as replaced", async () => {
  const desk = await openDesk();
  const csv = (address) => `id,subject,status,email\n1,Lid,open,gi@example.com\n2,Lid again,open,${address}`;
  await importFile(desk, csv("gi@example.com"));
  await desk.call("merge_tickets", { into: "1", ticket_nos: ["2"] });
  const file = join(scratchFolder(), "tickets.csv");
  writeFileSync(file, csv("hu@example.com"));
  const { stdout } = await cli(desk, "import", file, "--overwrite-edits");
  expect(stdout).toMatch(/Kept in any case, until the merge is undone.*\n +2: status, customer_email/);
  expect(stdout).not.toContain("replaced from the file");
});
