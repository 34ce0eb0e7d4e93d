import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

const tickets = [{ ticket_no: "T1", subject: "Kettle", status: "open" }];
const lost = { binding: "DB", message: "D1_ERROR: Network connection lost." };
const note = { ticket_no: "T1", body: "Refunded." };

test("a read is tried again, but not for ever", async () => {
  const desk = await openDesk({ tickets });
  await desk.fail({ ...lost, times: 2 });
  expect(await desk.call("get_ticket_detail", { ticket_no: "T1" })).toMatchObject({ subject: "Kettle" });
  await desk.fail({ ...lost, times: Infinity });
  expect(await desk.fetch("/api/tickets/T1")).toMatchObject({ status: 500 });
});

test.for(["before", "after"])("a commit whose connection is lost %s it arrives is written once", async (when) => {
  const desk = await openDesk({ tickets });
  await desk.fail({ ...lost, when, matching: "insert into changes" });
  const { change_id } = await desk.call("add_note", note);
  await desk.fail({ ...lost, when, matching: "insert into changes" });
  expect(await desk.fetch("/api/settings", { method: "PATCH", json: { shop_name: "Tea" } })).toMatchObject({
    status: 200,
  });
  expect(await desk.control("struck")).toHaveLength(2);
  expect(await desk.sql("select change_id, body from messages")).toEqual([{ change_id, body: note.body }]);
  expect(await desk.sql("select action from changes where id > ?", change_id)).toEqual([{ action: "settings" }]);
});

test("a commit that cannot learn its fate says so, and is not made twice", async () => {
  const desk = await openDesk({ tickets });
  await desk.fail({ ...lost, when: "after", matching: "insert into changes" });
  await desk.fail({ ...lost, matching: "^select id from changes.* nonce", times: Infinity });
  await expect(desk.call("add_note", note)).rejects.toThrow("did not confirm the write");
  expect(await desk.sql("select body from messages")).toEqual([{ body: note.body }]);
});
