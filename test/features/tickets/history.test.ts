import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { manyOpen, now, open } from "../../support/tickets.ts";

async function everyPage(desk, args) {
  const pages = [await desk.call("list_changes", args)];
  while (pages.at(-1).next_cursor) {
    pages.push(await desk.call("list_changes", { ...args, cursor: pages.at(-1).next_cursor }));
  }
  return pages.flatMap(({ changes }) => changes);
}

test("the log says who changed what, for a ticket, since a change, or within one", async () => {
  const desk = await openDesk({ now, tickets: manyOpen(7) });
  const mei = await desk.connect("session", { token: await desk.token("Mei", ["write"]) });
  const { latest } = await desk.call("list_changes");
  const ticket_nos = manyOpen(7).map(({ ticket_no }) => ticket_no);
  const bulk = await mei.call("update_tickets", { ticket_nos, priority: "high" });
  await desk.call("add_note", { ticket_no: "T1", body: "Private" });
  const undo = await desk.call("undo_change", { change_id: bulk.change_id });
  await desk.call("merge_tickets", { into: "T6", ticket_nos: ["T7"] });

  const actions = (changes) => changes.map(({ action }) => action);
  expect(actions(await everyPage(desk, { after: latest, limit: 3 }))).toEqual(["update", "note", "undo", "merge"]);
  expect(await desk.call("list_changes", { after: latest + 4 })).toEqual({ changes: [], latest: latest + 4 });
  const ofTicket = await everyPage(desk, { ticket_no: "T5", limit: 1 });
  expect(actions(ofTicket)).toEqual(["undo", "update", "create"]);
  expect(ofTicket[1]).toMatchObject({
    actor: "Mei",
    at: "2026-12-01T10:00:00+00:00",
    undone_by: undo.change_id,
    ticket_count: 7,
    tickets: [{ ticket_no: "T5", fields: [{ field: "priority", from: "medium", to: "high" }] }],
  });
  const [merge] = (await desk.call("list_changes", { ticket_no: "T7" })).changes;
  expect(merge.tickets).toMatchObject([{ ticket_no: "T6" }, { ticket_no: "T7", merged_into: "T6" }]);
  const within = await everyPage(desk, { change_id: bulk.change_id, limit: 3 });
  expect(within.flatMap(({ tickets }) => tickets.map(({ ticket_no }) => ticket_no))).toEqual(ticket_nos);
  await expect(desk.call("list_changes", { ticket_no: "T9" })).rejects.toThrow(/No ticket "T9"/);
});

test("log://{date} holds one day of the desk's time zone, in pages", async () => {
  const settings = { time_zone: "Asia/Shanghai" };
  const desk = await openDesk({ now: "2026-12-01T15:59:59Z", settings, tickets: [open("T1")] });
  await desk.setClock("2026-12-01T16:00:00Z");
  for (let n = 0; n < 21; n++) await desk.call("add_note", { ticket_no: "T1", body: "Seen" });
  expect(await desk.read("log://yesterday")).toMatchObject({ date: "2026-12-01", changes: [{ action: "create" }] });
  const page = await desk.read("log://2026-12-02");
  expect(page.changes).toHaveLength(20);
  expect(await desk.read(page.next)).toMatchObject({ changes: [{ change_id: 22 }] });
  await expect(desk.read("log://2026-02-30")).rejects.toThrow(/not a date/);
});

test("customers://{id} finds a customer by address or name", async () => {
  const li = { customer_name: "李 娜", customer_email: "Li@Example.com" };
  const rated = { ...li, status: "closed", created_at: "2026-11-01T09:00:00Z", satisfaction_score: 2, order_no: "A-1" };
  const desk = await openDesk({ tickets: [open("OLD", rated), ...manyOpen(20, li), open("OTHER")] });
  for (const id of ["li@example.com", "李 娜", encodeURIComponent("李 娜")]) {
    const customer = await desk.read(`customers://${id}`);
    expect(customer).toMatchObject({
      names: ["李 娜"],
      emails: ["Li@Example.com"],
      order_nos: ["A-1"],
      total: 21,
      backlog: 20,
      first_ticket_at: "2026-11-01T09:00:00+00:00",
      satisfaction: { average: 2, count: 1 },
    });
    expect((await desk.read(customer.next)).tickets).toMatchObject([{ ticket_no: "OLD" }]);
  }
  await expect(desk.read("customers://nobody")).rejects.toThrow(/No customer "nobody"/);
});

test("a customer with many tickets has their latest orders listed, from at most two passes over those tickets", async () => {
  const tickets = Array.from({ length: 300 }, (_, n) => ({
    customer_name: n === 100 ? "Na" : "Li",
    customer_email: n % 3 ? "li@example.com" : null,
    order_no: `A-${(n * 7) % 300}`,
    created_at: Date.parse("2026-01-01") + ((n * 7) % 300) * 1000,
  }));
  const desk = await openDesk({ tickets });
  const orders = (some) => some.toSorted((a, b) => b.created_at - a.created_at).map(({ order_no }) => order_no);
  const { result, rowsRead } = await desk.measure(() => desk.read("customers://li@example.com"));
  const addressed = orders(tickets.filter(({ customer_email }) => customer_email));
  expect(result).toMatchObject({ total: 200, names: ["Li", "Na"], order_nos: addressed.slice(0, 20) });
  // Once for the totals, and the names again as far back as the last of them.
  expect(rowsRead).toBeLessThan(2.5 * 200);
  const named = orders(tickets.filter(({ customer_name }) => customer_name === "Li"));
  expect(await desk.read("customers://li")).toMatchObject({ total: 299, order_nos: named.slice(0, 20) });
});

test("a customer's address in two spellings is one, and their lists say where a merged ticket leads", async () => {
  const tickets = [open("T1", { customer_email: "Li@Example.com" }), open("T2", { customer_email: "li@example.com" })];
  const desk = await openDesk({ now, tickets });
  await desk.call("merge_tickets", { into: "T1", ticket_nos: ["T2"] });
  const customer = await desk.read("customers://li@example.com");
  expect(customer.emails).toEqual(["li@example.com"]);
  expect(customer.tickets.map(({ merged_into }) => merged_into)).toEqual(["T1", undefined]);
});
