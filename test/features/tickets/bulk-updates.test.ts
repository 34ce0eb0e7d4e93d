import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { manyOpen, open } from "../../support/tickets.ts";

const tagged = async (desk) => (await desk.sql("select count(*) as count from tickets where tags != '[]'"))[0].count;
const delay = { matching: { carrier: "SF" }, add_tags: ["delay"], priority: "high" };

test("a dry run writes nothing, and its token applies to what it matched and no newer ticket", async () => {
  const desk = await openDesk({ tickets: [...manyOpen(30, { carrier: "SF" }), open("OTHER")] });
  const keyed = { ...delay, idempotency_key: "k" };
  const dry = await desk.call("update_tickets", { ...keyed, dry_run: true });
  expect(dry).toMatchObject({ change_id: null, matched: 30, would_update: 30, updated: 0 });
  expect(dry.ticket_nos).toHaveLength(30);
  expect(dry.examples[0].changes).toEqual([
    { field: "priority", from: "medium", to: "high" },
    { field: "tags", from: null, to: "delay" },
  ]);
  expect(await tagged(desk)).toBe(0);

  await desk.call("create_ticket", { subject: "Late too", carrier: "SF" });
  await desk.call("add_note", { ticket_no: "T3", body: "Unrelated work does not spoil the token" });
  const done = await desk.call("update_tickets", { ...keyed, confirm: dry.confirm });
  expect(done).toMatchObject({ updated: 30, ticket_nos: dry.ticket_nos });
  expect(await desk.call("update_tickets", { ...keyed, confirm: dry.confirm })).toEqual(done);
  expect(await tagged(desk)).toBe(30);
});

test("a token is refused for other arguments, and once the tickets have changed", async () => {
  const desk = await openDesk({ tickets: [open("OTHER"), ...manyOpen(3, { carrier: "SF" })] });
  const refused = (args) => expect(desk.call("update_tickets", args)).rejects.toThrow(/new dry run/);
  const dryRun = async () => (await desk.call("update_tickets", { ...delay, dry_run: true })).confirm;
  await refused({ ...delay, confirm: "yes" });
  await refused({ ...delay, priority: "low", confirm: await dryRun() });
  for (const meanwhile of [
    { ticket_nos: ["T2"], priority: "urgent" },
    { ticket_nos: ["OTHER"], carrier: "SF" },
    { ticket_nos: ["T1"], clear: ["carrier"] },
  ]) {
    const confirm = await dryRun();
    await desk.call("update_tickets", meanwhile);
    await refused({ ...delay, confirm });
  }
  expect(await tagged(desk)).toBe(0);
});

test("20 tickets need no confirming, and 21 do", async () => {
  const desk = await openDesk({ tickets: [...manyOpen(20, { carrier: "SF" }), open("LAST")] });
  expect(await desk.call("update_tickets", delay)).toMatchObject({ updated: 20 });
  const all = { matching: { status: "open" }, assignee: "Mei" };
  const held = await desk.call("update_tickets", all);
  expect(held).toMatchObject({ change_id: null, updated: 0, note: expect.stringContaining("Nothing was changed") });
  expect(await desk.call("update_tickets", { ...all, confirm: held.confirm })).toMatchObject({ updated: 21 });
  const retried = await desk.call("update_tickets", { ...all, confirm: held.confirm });
  expect(retried).toMatchObject({ change_id: null, matched: 21, updated: 0 });
});

test.for(["session", "sessionless"])("%s: a client that can ask is asked", async (transport) => {
  const tickets = manyOpen(21, { carrier: "SF" });
  const desk = await openDesk({ transport, tickets, capabilities: { elicitation: {} } });
  const asked = [];
  const answers = ["decline", "accept"];
  desk.client.setRequestHandler("elicitation/create", ({ params }) => {
    asked.push(params.message);
    return { action: answers.shift(), content: { confirm: true } };
  });
  expect(await desk.call("update_tickets", delay)).toMatchObject({ updated: 0, confirm: expect.any(String) });
  expect(await desk.call("update_tickets", delay)).toMatchObject({ updated: 21 });
  expect(asked[0]).toMatch(/^Update 21 tickets\?\npriority: high\nadd_tags: delay/);
  expect(asked).toHaveLength(2);
});

test("1,000 tickets change and are undone as one; 1,001 are refused", async () => {
  const desk = await openDesk({ tickets: [...manyOpen(1000, { carrier: "SF" }), open("LAST")] });
  await expect(desk.call("update_tickets", { ...delay, matching: { status: "open" } })).rejects.toThrow(/1,000/);
  const { confirm } = await desk.call("update_tickets", { ...delay, dry_run: true });
  await desk.fail({ binding: "DB", matching: "insert into changes" });
  await expect(desk.call("update_tickets", { ...delay, confirm })).rejects.toThrow(/did not confirm/);
  expect(await tagged(desk)).toBe(0);
  const { change_id } = await desk.call("update_tickets", { ...delay, confirm });
  expect(await tagged(desk)).toBe(1000);
  expect(await desk.call("undo_change", { change_id })).toMatchObject({ ticket_count: 1000 });
  expect(await tagged(desk)).toBe(0);
});

test("a token that cannot read learns nothing of tickets from an update", async () => {
  const desk = await openDesk({ tickets: [open("T1", { carrier: "SF" })] });
  const { call } = await desk.connect("session", { token: await desk.token("shop", ["write"]) });
  await expect(call("update_tickets", delay)).rejects.toThrow(/"read" scope/);
  const dry = await call("update_tickets", { ticket_nos: ["T1"], carrier: "UPS", dry_run: true });
  expect(JSON.stringify(dry)).not.toMatch(/SF|About/);
  await expect(call("reply_to_customer", { ticket_no: "T1", body: "Hello" })).rejects.toThrow(/"reply" scope/);
});

test("a ticket's text stays stored and searchable through updates and their undo", async () => {
  const text = { description: "alpaca", satisfaction_comment: "bison", custom_fields: '{"size":"L"}' };
  const desk = await openDesk({ tickets: [open("T1", { ...text, custom_fields: { size: "L" }, order_no: "A-1" })] });
  async function expectText() {
    expect(await desk.sql(`select ${Object.keys(text)} from tickets`)).toEqual([text]);
    expect((await desk.call("search_tickets", { query: "alpaca bison" })).total).toBe(1);
  }
  for (const patch of [{ priority: "low" }, { subject: "Renamed" }, { clear: ["order_no"] }]) {
    const { change_id } = await desk.call("update_tickets", { ticket_nos: ["T1"], ...patch });
    await expectText();
    await desk.call("undo_change", { change_id });
    await expectText();
  }
});
