import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { importFile, undoImport } from "../../support/import.ts";
import { now, open } from "../../support/tickets.ts";

const li = { customer_name: "Li", customer_email: "li@example.com" };
const said = (body) => [{ kind: "customer", body }];

test("the survivor gains the conversation, tags and urgency, and the merged number leads to it", async () => {
  const duplicate = { customer_name: "li", priority: "urgent", tags: ["b"], order_no: "A-1", description: "Again" };
  const tickets = [
    open("T1", { ...li, tags: ["a"], messages: said("one") }),
    open("T2", { ...duplicate, messages: said("two") }),
  ];
  const desk = await openDesk({ now, tickets });
  await desk.call("merge_tickets", { into: "T1", ticket_nos: ["T2"] });
  expect(await desk.call("add_note", { ticket_no: "T2", body: "three" })).toMatchObject({ ticket_no: "T1" });
  expect(await desk.call("update_tickets", { ticket_nos: ["T2", "T1"], assignee: "Mei" })).toMatchObject({
    ticket_nos: ["T1"],
  });
  expect(await desk.read("tickets://T2")).toMatchObject({
    ticket_no: "T1",
    priority: "urgent",
    tags: ["a", "b"],
    order_no: "A-1",
    message_count: 3,
    messages: [{ body: "one" }, { body: "two", from_ticket: "T2" }, { body: "three" }],
    merged: [{ ticket_no: "T2", description: "Again" }],
  });
  expect((await desk.call("get_queue")).backlog.total).toBe(1);
  expect((await desk.call("analyze_resolution_time")).count).toBe(0);
  expect((await desk.call("update_tickets", { matching: { status: "closed" }, status: "open" })).matched).toBe(0);
});

test("a chain leads to its end, never closes a circle, and is undone link by link", async () => {
  const desk = await openDesk({ tickets: [open("A"), open("B"), open("C")] });
  const merge = (into, number) => desk.call("merge_tickets", { into, ticket_nos: [number] });
  const reached = async (number) => (await desk.read(`tickets://${number}`)).ticket_no;
  await expect(merge("A", "A")).rejects.toThrow(/into itself/);
  const [first, second] = [await merge("B", "A"), await merge("C", "B")];
  expect(await reached("A")).toBe("C");
  await expect(merge("A", "C")).rejects.toThrow(/merged into it/);
  await expect(merge("C", "A")).rejects.toThrow(/already merged into "C"/);
  await expect(desk.call("undo_change", { change_id: first.change_id })).rejects.toThrow(/"B" \(merged since\)/);
  await desk.call("undo_change", { change_id: second.change_id });
  expect(await reached("A")).toBe("B");
  const { change_id } = await desk.call("undo_change", { change_id: first.change_id });
  expect(await desk.read("tickets://A")).toMatchObject({ ticket_no: "A", status: "open" });
  await expect(desk.call("undo_change", { change_id })).rejects.toThrow(/use merge_tickets/);
});

test("of two opposite merges at once, one is refused", async () => {
  const desk = await openDesk({ tickets: [open("A"), open("B")] });
  const results = await Promise.allSettled([
    desk.call("merge_tickets", { into: "A", ticket_nos: ["B"] }),
    desk.call("merge_tickets", { into: "B", ticket_nos: ["A"] }),
  ]);
  expect(results.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
  expect(await desk.sql("select id from tickets where merged_into is null")).toHaveLength(1);
});

const bo = { customer_name: "Bo", customer_email: "bo@example.com" };
const customersIn = async (desk) =>
  (await desk.sql("select customer_email, merged_into from tickets order by id")).map(Object.values);

test("a merge across customers is refused, however they meet", async () => {
  const namesake = { ...li, customer_email: "li@other.example" };
  const tickets = [open("LI", li), open("BO", bo), open("LI2", namesake), open("X"), open("Y")];
  const desk = await openDesk({
    tickets: [...tickets, open("NAME", { customer_name: "Li" }), open("CY", { customer_email: "cy@example.com" })],
  });
  const merge = (into, ...ticket_nos) => desk.call("merge_tickets", { into, ticket_nos });
  const refused = (...numbers) => expect(merge(...numbers)).rejects.toThrow(/different customers.*common tag/);
  await refused("LI", "BO");
  await refused("LI", "LI2");
  await refused("BO", "NAME");
  await refused("NAME", "CY");
  await refused("X", "LI", "BO");
  await refused("NAME", "LI", "LI2");
  await merge("X", "LI");
  await refused("X", "BO");
  await merge("BO", "Y");
  await refused("Y", "X");
  expect(await desk.sql("select id from changes where action = 'merge'")).toHaveLength(2);
});

test("merged tickets change their customer together or not at all", async () => {
  const desk = await openDesk({ tickets: [open("T1", bo), open("T2", li)] });
  const update = (ticket_nos, patch) => desk.call("update_tickets", { ticket_nos, ...patch });
  const undo = ({ change_id }) => desk.call("undo_change", { change_id });
  const corrected = await update(["T1"], li);
  await desk.call("merge_tickets", { into: "T1", ticket_nos: ["T2"] });
  for (const attempt of [
    () => update(["T1"], bo),
    () => update(["T2"], { ...bo, dry_run: true }),
    () => update(["T1"], { clear: ["customer_email"] }),
    () => undo(corrected),
  ]) {
    await expect(attempt()).rejects.toThrow(/"T1", "T2" must keep one customer/);
  }
  await update(["T1"], { customer_name: "Li Na", customer_email: "LI@example.com" });
  const together = await update(["T1", "T2"], { customer_email: "na@example.com" });
  expect(await customersIn(desk)).toEqual([
    ["na@example.com", null],
    ["na@example.com", 1],
  ]);
  await undo(together);
  expect(await customersIn(desk)).toEqual([
    ["LI@example.com", null],
    ["li@example.com", 1],
  ]);
});

test("a ticket that took its customer from a merge keeps them through the undo, once they have written on it", async () => {
  const desk = await openDesk({ tickets: [open("X"), open("LI", li)] });
  const merge = () => desk.call("merge_tickets", { into: "X", ticket_nos: ["LI"] });
  await desk.call("undo_change", { change_id: (await merge()).change_id });
  expect((await desk.read("tickets://X")).customer_email).toBeNull();
  const { change_id } = await merge();
  await desk.call("reply_to_customer", { ticket_no: "LI", body: "Dear Li" });
  await desk.call("undo_change", { change_id });
  expect(await desk.read("tickets://X")).toMatchObject(li);
});

test("neither an import nor its undo gives merged tickets a second customer", async () => {
  const desk = await openDesk();
  const file = (second) => `id,subject,email\n1,kettle,li@example.com\n2,lid,${second}\n`;
  await importFile(desk, file("bo@example.com"));
  const { job_id } = await importFile(desk, file("li@example.com"));
  await desk.call("merge_tickets", { into: "1", ticket_nos: ["2"] });
  expect(await importFile(desk, file("cy@example.com"), { overwrite_edits: true })).toMatchObject({
    updated: 0,
    edited_here: 1,
  });
  expect(await undoImport(desk, job_id)).toMatchObject({ kept_tickets: ["2"] });
  const rows = [
    { ticket_no: "a", subject: "x", ...li, messages: [] },
    { ticket_no: "b", ...bo, merged_into: "a", messages: [] },
  ];
  await importFile(desk, rows.map((row) => JSON.stringify(row)).join("\n"));
  expect(await customersIn(desk)).toEqual([
    ["li@example.com", null],
    ["li@example.com", 1],
    ["li@example.com", null],
    ["bo@example.com", null],
  ]);
});

test("a duplicate reopens a resolved survivor only if the customer wrote after it was resolved", async () => {
  const solved = open("T1", { status: "resolved", resolved_at: "2026-12-01T09:30:00Z" });
  const tickets = [solved, open("EARLY"), open("LATE", { created_at: "2026-12-01T09:45:00Z" })];
  const desk = await openDesk({ now, tickets });
  expect((await desk.call("merge_tickets", { into: "T1", ticket_nos: ["EARLY"] })).status).toBe("resolved");
  expect((await desk.call("merge_tickets", { into: "T1", ticket_nos: ["LATE"] })).status).toBe("open");
  expect((await desk.call("get_queue")).longest_waiting).toMatchObject([{ ticket_no: "T1", waiting_hours: 0.3 }]);
});
