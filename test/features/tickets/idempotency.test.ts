import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { now, open } from "../../support/tickets.ts";

const later = (minutes) => Date.parse(now) + minutes * 60_000;
const countOf = async (desk, table) => (await desk.sql(`select count(*) as count from ${table}`))[0].count;

test("the same key gives the first result of every write, even to concurrent calls", async () => {
  const desk = await openDesk({ tickets: [open("T1"), open("T2"), open("T3")] });
  const writes = [
    ["create_ticket", { subject: "Lost parcel" }],
    ["add_note", { ticket_no: "T1", body: "Asked the carrier" }],
    ["reply_to_customer", { ticket_no: "T1", body: "We are looking" }],
    ["merge_tickets", { into: "T1", ticket_nos: ["T2"] }],
    ["update_tickets", { ticket_nos: ["T1", "T3"], priority: "high" }],
    ["undo_change", { change_id: 6 }],
  ];
  for (const [index, [tool, args]] of writes.entries()) {
    const call = () => desk.call(tool, { ...args, idempotency_key: tool });
    const results = [...(await Promise.all(Array.from({ length: 8 }, call))), await call()];
    expect(results[0].change_id).toBe(index + 2);
    expect(results).toEqual(Array(9).fill(results[0]));
  }
  expect([await countOf(desk, "changes"), await countOf(desk, "tickets")]).toEqual([7, 4]);
});

test("a key is its caller's own, is refused with other arguments, and lasts a day", async () => {
  const desk = await openDesk({ now });
  const other = await desk.connect("session", { token: await desk.token("shop", ["write"]) });
  const ticket = { subject: "Lost parcel", idempotency_key: "k" };
  const first = await desk.call("create_ticket", ticket);
  expect((await other.call("create_ticket", ticket)).ticket_no).not.toBe(first.ticket_no);
  await expect(desk.call("create_ticket", { ...ticket, priority: "low" })).rejects.toThrow(/different arguments/);
  await expect(desk.call("add_note", { ticket_no: "TD-1", body: "x", idempotency_key: "k" })).rejects.toThrow(
    /different arguments/,
  );
  await desk.setClock(later(24 * 60 - 1));
  expect(await desk.call("create_ticket", { idempotency_key: "k", subject: "Lost parcel" })).toEqual(first);
  await desk.setClock(later(24 * 60));
  expect((await desk.call("create_ticket", ticket)).ticket_no).not.toBe(first.ticket_no);
  expect(await countOf(desk, "receipts")).toBe(1);
});

test("a retried update does not overwrite later work, even if it changed nothing the first time", async () => {
  const desk = await openDesk({ tickets: [open("T1")] });
  const update = { ticket_nos: ["T1"], priority: "medium", idempotency_key: "k" };
  const first = await desk.call("update_tickets", update);
  await desk.call("update_tickets", { ticket_nos: ["T1"], priority: "urgent" });
  expect(await desk.call("update_tickets", update)).toEqual(first);
  expect((await desk.read("tickets://T1")).priority).toBe("urgent");
});

test("without a key, a create or reply repeated within two minutes is recognised, and a note is not", async () => {
  const desk = await openDesk({ now, tickets: [open("T1")] });
  const message = { ticket_no: "T1", body: "On its way" };
  for (const [tool, args] of [
    ["create_ticket", { subject: "Lost parcel" }],
    ["reply_to_customer", message],
  ]) {
    await desk.setClock(now);
    const first = await desk.call(tool, args);
    await desk.setClock(later(1.9));
    expect(await desk.call(tool, args)).toEqual({ ...first, repeated: true });
    expect((await desk.call(tool, { ...args, idempotency_key: tool })).change_id).toBe(first.change_id + 1);
    await desk.setClock(later(2));
    expect((await desk.call(tool, args)).change_id).toBe(first.change_id + 2);
  }
  await desk.call("add_note", message);
  await desk.call("add_note", message);
  expect(await countOf(desk, "messages where kind = 'note'")).toBe(2);
});

test("receipts hold neither customers' text nor the key", async () => {
  const desk = await openDesk();
  const secret = { subject: "SECRET", customer_name: "SECRET", idempotency_key: "SECRET-1" };
  const { ticket_no } = await desk.call("create_ticket", secret);
  await desk.call("reply_to_customer", { ticket_no, body: "SECRET" });
  await desk.call("update_tickets", { ticket_nos: [ticket_no], subject: "SECRET too", idempotency_key: "SECRET-2" });
  const receipts = await desk.sql("select * from receipts");
  expect(receipts).toHaveLength(3);
  expect(JSON.stringify(receipts)).not.toContain("SECRET");
});

test("a write whose answer from the database is lost succeeds once; one that failed can be sent again", async () => {
  const desk = await openDesk({ tickets: [open("T1")] });
  const fault = { binding: "DB", matching: "insert into changes" };
  await desk.fail({ ...fault, when: "after" });
  expect(await desk.call("add_note", { ticket_no: "T1", body: "First" })).toMatchObject({ change_id: 2 });

  const note = { ticket_no: "T1", body: "Second", idempotency_key: "k" };
  await desk.fail({ ...fault, when: "before" });
  await expect(desk.call("add_note", note)).rejects.toThrow(/did not confirm.*same idempotency_key/);
  await desk.fail({ ...fault, when: "after" });
  await desk.fail({ binding: "DB", matching: "^select id from changes.* nonce" });
  await expect(desk.call("add_note", note)).rejects.toThrow(/did not confirm/);
  expect(await desk.call("add_note", note)).toMatchObject({ change_id: 3 });
  expect(await desk.sql("select body from messages")).toEqual([{ body: "First" }, { body: "Second" }]);
});
