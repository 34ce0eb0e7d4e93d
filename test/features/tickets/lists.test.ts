import { describe, expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";

const start = Date.parse("2026-12-01T00:00:00Z");
const statuses = ["open", "in_progress", "pending", "resolved", "closed", null];

/** Three tickets share each creation time, and every fiftieth has none. */
const tickets = Array.from({ length: 1200 }, (_, n) => ({
  ticket_no: `T${n}`,
  subject: "水壶到货时已经破损，".repeat(30),
  status: statuses[n % 6],
  priority: n % 7 ? "low" : "urgent",
  issue_type: n % 5 ? "退款申请" : "Late delivery",
  created_at: n % 50 ? start + Math.floor(n / 3) * 60_000 : null,
}));

const newestFirst = (some) =>
  some
    .toReversed()
    .sort((a, b) => b.created_at - a.created_at)
    .map(({ ticket_no }) => ticket_no);

async function everyPage(read: (cursor?: string) => Promise<{ tickets: { ticket_no }[]; next_cursor?: string }>) {
  const numbers = [];
  let page = await read();
  for (; page.next_cursor; page = await read(page.next_cursor)) numbers.push(...page.tickets);
  return [...numbers, ...page.tickets].map(({ ticket_no }) => ticket_no);
}

describe("lists", async () => {
  const desk = await openDesk({ tickets });

  test.for(transports)("%s: pages give every match once, newest first", async (transport) => {
    const { call } = await desk.connect(transport);
    const open = await everyPage((cursor) => call("query_tickets_by_status", { status: "open", limit: 70, cursor }));
    expect(open).toEqual(newestFirst(tickets.filter(({ status }) => status === "open")));
  });

  test("the backlog's next URI leads through it", async () => {
    const numbers = [];
    for (let uri = "tickets://open"; uri;) {
      const page = await desk.read(uri);
      expect(page.total).toBe(600);
      numbers.push(...page.tickets.map(({ ticket_no }) => ticket_no));
      uri = page.next;
    }
    expect(numbers).toEqual(newestFirst(tickets.filter((_, n) => n % 6 < 3)));
  });

  test.for(["Open", "待处理", " OPEN "])("%j means open", async (status) => {
    const { total } = await desk.call("query_tickets_by_status", { status, priority: "紧急" });
    expect(total).toBe(tickets.filter((_, n) => n % 42 === 0).length);
  });

  test("tickets without a status are found as unknown", async () => {
    const page = await desk.call("query_tickets_by_status", { status: "unknown" });
    expect([page.total, page.tickets[0].status]).toEqual([200, null]);
  });

  test("a page of long subjects stays under 10 KB", async () => {
    expect(Buffer.byteLength(JSON.stringify(await desk.read("tickets://list")))).toBeLessThan(10_000);
  });

  test.for([
    ["query_tickets_by_status", { status: "backlog" }],
    ["query_tickets_by_status", { status: "backlog", priority: "urgent" }],
    ["query_tickets_by_status", { status: "closed", priority: "urgent" }],
    ["query_tickets_by_type", { issue_type: "late DELIVERY" }],
  ])("%s %j reads rows in proportion to the page", async ([tool, args]) => {
    const { next_cursor: cursor } = await desk.call(tool, { ...args, limit: 10 });
    const { result, rowsRead } = await desk.measure(() => desk.call(tool, { ...args, limit: 5, cursor }));
    expect(result.tickets).toHaveLength(5);
    expect(rowsRead).toBeLessThan(40);
  });

  test.for([
    ["query_tickets_by_status", { status: "done" }, /"done" is not known\. Use open \(待处理\)/],
    [
      "query_tickets_by_type",
      { issue_type: "退款" },
      /No issue type "退款"\. The nearest are "退款申请" \(960 tickets\)/,
    ],
    ["query_tickets_by_status", { status: "open", cursor: "0000000000000000-1" }, /Unknown cursor/],
    ["get_ticket_detail", { ticket_no: "T9999" }, /No ticket "T9999"/],
    ["get_ticket_statistics", { period: "2026-02-30" }, /not a period\. Use today/],
  ])("%s %j is an error that says what would work", async ([tool, args, message]) => {
    await expect(desk.call(tool, args)).rejects.toThrow(message);
  });

  test("a cursor from another list is refused", async () => {
    const { next_cursor: cursor } = await desk.call("query_tickets_by_status", { status: "open" });
    await expect(desk.call("query_tickets_by_status", { status: "closed", cursor })).rejects.toThrow("Unknown cursor");
  });
});

test("paging through a table that is being written to neither skips nor repeats a ticket", async () => {
  const desk = await openDesk({ tickets: tickets.slice(0, 200) });
  const seen = await everyPage(async (cursor) => {
    await desk.seed([start - 1, start + 30 * 60_000, start + 1e9].map((created_at) => ({ created_at })));
    return desk.read(cursor ? `tickets://list?cursor=${cursor}` : "tickets://list");
  });
  expect(new Set(seen).size).toBe(seen.length);
  expect(seen.filter((number) => !number.startsWith("TD-"))).toEqual(newestFirst(tickets.slice(0, 200)));
});

test("a long conversation comes newest first, in small results that lose nothing", async () => {
  const messages = Array.from({ length: 45 }, (_, n) => ({ kind: "customer", body: `${n} ${"退".repeat(200)}` }));
  const desk = await openDesk({ tickets: [{ ticket_no: "list", messages }] });
  const bodies = [];
  let cursor: string | undefined;
  do {
    const detail = await desk.read(`tickets://id/list${cursor ? `?cursor=${cursor}` : ""}`);
    expect(Buffer.byteLength(JSON.stringify(detail))).toBeLessThan(10_000);
    bodies.unshift(...detail.messages.map(({ body }) => body));
    cursor = detail.next_cursor;
  } while (cursor);
  expect(bodies).toEqual(messages.map(({ body }) => body));
});

test("invisible characters are left out of results and kept in the store", async () => {
  const subject = "Re\u202Efund\u200B\u{E0041}\u0007 ❤️ 👩‍💻";
  const desk = await openDesk({ tickets: [{ ticket_no: "T1", subject }] });
  expect((await desk.call("get_ticket_detail", { ticket_no: "#t1" })).subject).toBe("Refund ❤️ 👩‍💻");
  expect(await desk.sql("select subject from tickets")).toEqual([{ subject }]);
});

test("one type's figures for a period cost no more beside thousands of others", async () => {
  const now = Date.parse("2026-12-16T12:00:00Z");
  const tickets = Array.from({ length: 2000 }, (_, n) => ({
    issue_type: n < 10 ? "Refund" : `Type ${n}`,
    created_at: now - (n % 10) * 86_400_000,
  }));
  const desk = await openDesk({ now, tickets });
  const filters = { issue_type: "refund", period: "last_7_days" };
  const listed = await desk.measure(() => desk.call("search_tickets", filters));
  const counted = await desk.measure(() => desk.call("analyze_tickets", { metric: "volume", ...filters }));
  expect([listed.result.total, counted.result.rows[0].value]).toEqual([7, 7]);
  expect(Math.max(listed.rowsRead, counted.rowsRead)).toBeLessThan(100);
});
