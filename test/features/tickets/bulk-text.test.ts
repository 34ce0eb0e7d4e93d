import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

const tooLong = /more than the 8 MB of text.*fewer at a time/;

/** Each description is the longest that a ticket may have, in characters of three bytes. */
const lengthen = (desk) => desk.sql("update tickets set description = ?", "壶".repeat(50_000));

async function deskOf(count: number) {
  const ticket_nos = Array.from({ length: count }, (_, n) => `T${n}`);
  const desk = await openDesk({ tickets: ticket_nos.map((ticket_no) => ({ ticket_no, status: "open" })) });
  async function update(request) {
    const { confirm } = await desk.call("update_tickets", { ...request, dry_run: true });
    return desk.call("update_tickets", { ...request, confirm });
  }
  return { desk, ticket_nos, update };
}

test("1,000 long tickets can be updated and put back, unless their text would have to be indexed again", async () => {
  const { desk, ticket_nos, update } = await deskOf(1000);
  await lengthen(desk);
  for (const selection of [{ ticket_nos }, { matching: { status: "open" } }]) {
    await expect(update({ ...selection, order_no: "A1" })).rejects.toThrow(tooLong);
    const { change_id, updated } = await update({ ...selection, status: "closed" });
    expect(updated).toBe(1000);
    expect(await desk.call("undo_change", { change_id })).toMatchObject({ ticket_count: 1000 });
  }
  const some = await update({ ticket_nos: ticket_nos.slice(0, 50), order_no: "A1" });
  expect(await desk.call("undo_change", { change_id: some.change_id })).toMatchObject({ ticket_count: 50 });
});

test("an undo refuses tickets that have outgrown one change", async () => {
  const { desk, ticket_nos, update } = await deskOf(60);
  const { change_id } = await update({ ticket_nos, order_no: "A1" });
  await lengthen(desk);
  await expect(desk.call("undo_change", { change_id })).rejects.toThrow(tooLong);
});

test("the largest family of long tickets can be merged into another and back, and keeps its text", async () => {
  const { desk, ticket_nos, update } = await deskOf(101);
  await update({ ticket_nos: ["T1"], order_no: "A1" });
  await lengthen(desk);
  for (let n = 2; n < 101; n += 20)
    await desk.call("merge_tickets", { into: "T1", ticket_nos: ticket_nos.slice(n, n + 20) });
  const { change_id } = await desk.call("merge_tickets", { into: "T0", ticket_nos: ["T1"] });
  expect(await desk.call("undo_change", { change_id })).toMatchObject({ ticket_count: 101 });
  expect(await desk.sql("select distinct length(description) as length from tickets")).toEqual([{ length: 50_000 }]);
});
