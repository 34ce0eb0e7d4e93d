import { expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";
import { now, open } from "../../support/tickets.ts";

test.for(transports)("%s: a ticket is created, answered, noted and resolved", async (transport) => {
  const desk = await openDesk({ transport, now });
  const { ticket_no } = await desk.call("create_ticket", {
    subject: "水壶破损",
    description: "盖子裂了",
    customer_name: "李娜",
    priority: "高",
    tags: ["VIP", "vip", "退货"],
  });
  await desk.setClock("2026-12-01T10:30:00Z");
  expect(await desk.call("reply_to_customer", { ticket_no, body: "请发照片", status: "Pending" })).toMatchObject({
    status: "pending",
    delivery: "not_sent",
    note: expect.stringContaining("recorded but not delivered"),
  });
  await desk.call("add_note", { ticket_no, body: "Third this week" });
  await desk.setClock("2026-12-01T12:00:00Z");
  await desk.call("update_tickets", { ticket_nos: [ticket_no], status: "resolved" });
  expect(await desk.call("get_ticket_detail", { ticket_no })).toMatchObject({
    priority: "high",
    tags: ["VIP", "退货"],
    first_reply_at: expect.stringContaining("10:30"),
    resolved_at: expect.stringContaining("12:00"),
    sla: { first_reply: { state: "met" }, resolution: { state: "met" } },
    messages: [
      { kind: "reply", author: "owner", body: "请发照片" },
      { kind: "note", body: "Third this week" },
    ],
  });
  expect(await desk.call("analyze_resolution_time")).toMatchObject({ count: 1, mean_hours: 2 });
});

test("closing keeps the time of resolution; reopening drops it and is counted", async () => {
  const desk = await openDesk({ now, tickets: [open("T1")] });
  const set = async (status, at) => {
    await desk.setClock(at);
    await desk.call("update_tickets", { ticket_nos: ["T1"], status });
  };
  await set("resolved", "2026-12-01T11:00:00Z");
  await set("closed", "2026-12-02T11:00:00Z");
  expect(await desk.call("analyze_resolution_time")).toMatchObject({ count: 1, mean_hours: 2 });
  await set("open", "2026-12-03T11:00:00Z");
  expect(await desk.call("analyze_resolution_time")).toMatchObject({ count: 0, mean_hours: null });
  expect(await desk.sql("select reopen_count, resolved_at from tickets")).toEqual([
    { reopen_count: 1, resolved_at: null },
  ]);
});

test("fields are cleared by name, a blank leaves them alone, and an update that changes nothing logs nothing", async () => {
  const desk = await openDesk({ tickets: [open("T1", { assignee: "Mei", carrier: "SF", tags: ["a", "B"] })] });
  const update = { ticket_nos: ["T1"], clear: ["assignee"], carrier: null, add_tags: ["c"], remove_tags: ["b"] };
  expect(await desk.call("update_tickets", update)).toMatchObject({ updated: 1, change_id: 2 });
  expect(await desk.read("tickets://T1")).toMatchObject({ assignee: null, carrier: "SF", tags: ["a", "c"] });
  expect(await desk.call("update_tickets", update)).toMatchObject({ matched: 1, updated: 0, change_id: null });
  expect((await desk.call("list_changes")).latest).toBe(2);
});

test("text is stored as it came, and shown without invisible characters", async () => {
  const desk = await openDesk({ tickets: [open("T1")] });
  const body = "  a\u200Bb\u202Ec\u0000d\u{E0041} '; drop table tickets; --\n";
  await desk.call("add_note", { ticket_no: "T1", body });
  expect(await desk.sql("select body from messages")).toEqual([{ body }]);
  expect((await desk.read("tickets://T1")).messages[0].body).toBe("  abcd '; drop table tickets; --\n");
  await desk.call("add_note", { ticket_no: "T1", body: "half \uD83D" });
  expect((await desk.read("tickets://T1")).messages[1].body).toBe("half \uFFFD");
});

test("bad input is named, and nothing is written", async () => {
  const crowded = open("FULL", { tags: Array.from({ length: 100 }, (_, n) => `t${n}`) });
  const desk = await openDesk({ tickets: [open("T1"), crowded] });
  const T1 = { ticket_nos: ["T1"] };
  const cases = [
    ["create_ticket", { subject: " \u200B " }, /subject: Give some text/],
    ["create_ticket", { subject: "x".repeat(501) }, /subject: .*500/],
    ["create_ticket", { subject: "x", customer_email: "li at example" }, /customer_email/],
    ["create_ticket", { subject: "x", status: "done" }, /"done" is not known/],
    ["add_note", { ticket_no: "T1", body: "x".repeat(50_001) }, /body: .*50,000/],
    ["reply_to_customer", { ticket_no: "T9", body: "Hello" }, /No ticket "T9"/],
    ["update_tickets", { ticket_nos: ["T1", "T9"], priority: "low" }, /No ticket "T9"/],
    ["update_tickets", { ticket_nos: ["T1", "FULL"], add_tags: ["more"] }, /"FULL" would have 101 tags/],
    ["update_tickets", { ticket_nos: Array(1001).fill("T1"), priority: "low" }, /at most 1,000/],
    ["update_tickets", { priority: "low" }, /either ticket_nos, or matching/],
    ["update_tickets", { matching: {}, priority: "low" }, /at least one filter/],
    ["update_tickets", { matching: { stats: "open" }, priority: "low" }, /matching.stats/],
    ["update_tickets", { ...T1, matching: { status: "open" }, priority: "low" }, /either ticket_nos/],
    ["update_tickets", T1, /Nothing to change/],
    ["update_tickets", { ...T1, assignee: "Mei", clear: ["assignee"] }, /both set and cleared/],
    ["update_tickets", { ...T1, add_tags: ["a"], remove_tags: ["A"] }, /both added and removed/],
    ["update_tickets", { ...T1, add_tags: ["x".repeat(65)] }, /add_tags.0: .*64/],
  ];
  for (const [tool, args, message] of cases) await expect(desk.call(tool, args)).rejects.toThrow(message);
  expect((await desk.call("list_changes")).latest).toBe(1);
});

test.for(["session", "sessionless"])("%s: 50 writers on one ticket lose no note or tag", async (transport) => {
  const desk = await openDesk({ transport, tickets: [open("T1")] });
  const clients = [desk, await desk.connect(transport), await desk.connect(transport)];
  const writers = Array.from({ length: 50 }, (_, n) => n);
  await Promise.all(
    writers.flatMap((n) => [
      clients[n % 3].call("add_note", { ticket_no: "T1", body: `note${n}` }),
      clients[n % 3].call("update_tickets", { ticket_nos: ["T1"], add_tags: [`tag${n}`] }),
    ]),
  );
  const { tags, message_count } = await desk.read("tickets://T1");
  expect(tags.toSorted()).toEqual(writers.map((n) => `tag${n}`).toSorted());
  expect(message_count).toBe(50);
  expect(await desk.sql("select count(distinct body) as notes from messages")).toEqual([{ notes: 50 }]);
  for (const n of [0, 25, 49]) {
    expect((await desk.call("search_tickets", { query: `note${n}`, tag: `tag${n}` })).total).toBe(1);
  }
});

test("writers that collide are still right when they cannot queue", async () => {
  const desk = await openDesk({ tickets: [open("T1")] });
  await desk.fail({ binding: "TICKET_LOCK", times: Infinity });
  await Promise.all(["a", "b"].map((tag) => desk.call("update_tickets", { ticket_nos: ["T1"], add_tags: [tag] })));
  expect((await desk.read("tickets://T1")).tags.toSorted()).toEqual(["a", "b"]);
});

test("the rows that a write reads do not grow with the desk", async () => {
  const desk = await openDesk({ now, tickets: ["A1", "A2", "B1", "B2"].map((number) => open(number)) });
  const rowsRead = async (name) => {
    const ticket_no = `${name}1`;
    const { rowsRead } = await desk.measure(async () => {
      await desk.call("create_ticket", { subject: name });
      await desk.call("add_note", { ticket_no, body: name });
      await desk.call("reply_to_customer", { ticket_no, body: name, status: "pending" });
      const { change_id } = await desk.call("update_tickets", { ticket_nos: [ticket_no], status: "resolved" });
      await desk.call("undo_change", { change_id });
      await desk.call("merge_tickets", { into: ticket_no, ticket_nos: [`${name}2`] });
      await desk.call("list_changes", { ticket_no });
      await desk.call("get_ticket_detail", { ticket_no });
    });
    return rowsRead;
  };
  const small = await rowsRead("A");
  const messages = [{ kind: "note", body: "Seen" }];
  await desk.seed(Array.from({ length: 2000 }, (_, n) => open(`X${n}`, { messages })));
  expect(await rowsRead("B")).toBeLessThan(small * 1.3);
});
