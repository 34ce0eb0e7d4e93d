import { expect, test } from "vitest";
import { demoNow, openDemo } from "../../support/demo.ts";

// A support lead's everyday tasks, each done in at most two tool calls and checked against the tables.

const desk = await openDemo();

const now = Date.parse(demoNow);
const active = "status in ('open', 'in_progress')";
const numbers = (tickets) => tickets.map(({ ticket_no }) => ticket_no);
const first = async (where) => (await desk.sql(`select * from tickets where ${where} limit 1`))[0];
const count = async (where, ...values) =>
  (await desk.sql(`select count(*) as count from tickets where ${where}`, ...values))[0].count;

test("queue counts, and what to take first", async () => {
  const queue = await desk.call("get_queue");
  expect(queue.backlog.open).toBe(await count("status = 'open'"));
  expect(queue.backlog.total).toBe(await count(`${active} or status = 'pending'`));
  const { ticket_no } = await first(`${active} and priority = 'urgent' order by due_at`);
  expect(queue.next[0]).toMatchObject({
    ticket_no,
    why: expect.stringMatching(/^urgent priority; .* business hours$/),
  });
  expect(Buffer.byteLength(JSON.stringify(queue))).toBeLessThan(10_000);
});

test("what is about to breach its SLA", async () => {
  const { at_risk, breached } = await desk.call("get_queue");
  expect(breached.count).toBe(await count("due_at < ?", now));
  expect(at_risk.tickets.length).toBeGreaterThan(0);
  for (const { hours_left } of at_risk.tickets) expect(hours_left >= 0 && hours_left <= 10).toBe(true);
});

test("who has waited longest", async () => {
  const { ticket_no, waiting_since } = await first(`${active} and waiting_since order by waiting_since`);
  const [longest] = (await desk.call("get_queue")).longest_waiting;
  expect(longest).toMatchObject({ ticket_no, waiting_hours: expect.closeTo((now - waiting_since) / 3_600_000, 0) });
});

test("catch up on a ticket", async () => {
  const { id, ticket_no, description } = await first("message_count >= 5");
  expect(await desk.call("get_ticket_detail", { ticket_no })).toMatchObject({
    description,
    messages: await desk.sql("select kind, body from messages where ticket_id = ? order by id", id),
  });
});

test("this customer's history", async () => {
  const { customer_email } = await first("customer_email is not null group by customer_email having count(*) = 4");
  const { total, tickets } = await desk.call("search_tickets", { customer: customer_email });
  expect(total).toBe(4);
  expect((await desk.read(`customers://${customer_email}`)).tickets).toEqual(tickets);
});

test("everything on one order", async () => {
  const { order_no } = await first("order_no is not null group by order_no having count(*) > 1");
  const expected = await desk.sql("select ticket_no from tickets where order_no = ? order by id desc", order_no);
  expect(numbers((await desk.call("search_tickets", { order_no })).tickets)).toEqual(numbers(expected));
});

test("find 破损 or damaged in both languages", async () => {
  const english = await desk.call("search_tickets", { query: "damaged" });
  const chinese = await desk.call("search_tickets", { query: "破损" });
  const [en, zh] = [await count("description like '%damaged%'"), await count("description like '%破损%'")];
  expect(Math.min(en, zh)).toBeGreaterThan(0);
  expect(Math.min(english.total, chinese.total)).toBeGreaterThanOrEqual(en + zh);
  expect(english.added_terms).toContain("破损");
});

test("reply and set pending", async () => {
  const { id, ticket_no } = await first("status = 'open' and first_reply_at is null");
  const { seen } = await desk.call("get_ticket_detail", { ticket_no });
  await desk.call("reply_to_customer", { ticket_no, seen, body: "请发一张照片", status: "pending" });
  expect(await first(`id = ${id}`)).toMatchObject({ status: "pending", first_reply_at: now, due_at: null });
});

test("escalate with a private note", async () => {
  const { id, ticket_no } = await first("status = 'open' and priority = 'medium' and message_count = 0");
  await desk.call("update_tickets", { ticket_nos: [ticket_no], priority: "urgent", assignee: "Lead" });
  await desk.call("add_note", { ticket_no, body: "Threatens a chargeback" });
  expect(await first(`id = ${id}`)).toMatchObject({ priority: "urgent", assignee: "Lead", first_reply_at: null });
  expect(await desk.sql("select kind from messages where ticket_id = ?", id)).toEqual([{ kind: "note" }]);
});

test("find duplicates and merge them", async () => {
  const { id, ticket_no } = await first(
    "resolved_at is null and order_no is not null group by order_no, issue_type having count(*) > 1",
  );
  const { duplicates } = await desk.call("find_similar_tickets", { ticket_no });
  await desk.call("merge_tickets", { into: ticket_no, ticket_nos: numbers(duplicates) });
  expect(await count("merged_into = ?", id)).toBe(duplicates.length);
});

test("tag and update the 80 tickets hit by a carrier's delay", async () => {
  const { carrier } = await first("description like '%sorting hub%'");
  const matching = { query: "转运中心", carrier, period: "last_7_days" };
  const update = { matching, add_tags: ["snow-delay"], assignee: "Logistics" };
  const { confirm } = await desk.call("update_tickets", { ...update, dry_run: true });
  expect(await desk.call("update_tickets", { ...update, confirm })).toMatchObject({ updated: 80 });
  const hit = "(description like '%sorting hub%' or description like '%转运中心%')";
  expect(await count(`${hit} and assignee = 'Logistics' and tags like '%snow-delay%'`)).toBe(80);
});

test("who changed this; undo it", async () => {
  const { id, ticket_no, pauses } = await first("status = 'in_progress'");
  const intern = await desk.connect("session", { token: await desk.token("Intern", ["write"]) });
  await intern.call("update_tickets", { ticket_nos: [ticket_no], status: "closed" });

  const [{ actor, change_id }] = (await desk.call("list_changes", { ticket_no })).changes;
  await desk.call("undo_change", { change_id });
  expect(actor).toBe("Intern");
  expect(await first(`id = ${id}`)).toMatchObject({
    status: "in_progress",
    resolved_at: null,
    reopen_count: 0,
    pauses,
  });
});
