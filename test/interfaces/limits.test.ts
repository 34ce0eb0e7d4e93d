import { expect, test } from "vitest";
import { maxUnreadAnswers } from "../../src/interfaces/mcp/sessions/session-transport.ts";
import { EventStream } from "../../src/interfaces/mcp/streams/event-stream.ts";
import { maxUnreadNews } from "../../src/interfaces/mcp/subscriptions/feed.ts";
import { passagesOf } from "../../src/model/knowledge/passages.ts";
import { dayMs } from "../../src/model/time/zone.ts";
import { openDesk } from "../support/desk.ts";
import { mailIn, mime, withFiles } from "../support/mail.ts";
import { manyOpen, now, open } from "../support/tickets.ts";
import { rpc } from "./mcp/wire.ts";

// Each limit that the docs state is reached, which must work, and then passed by one, which must be refused by name.

const desk = await openDesk({ now, tickets: manyOpen(1001) });

const mib = 1024 * 1024;
/** Three bytes a character, as the largest real text has. */
const text = (length) => "退".repeat(length);
const list = (length, item) => Array.from({ length }, (_, n) => item(n));
const numbers = (length, from = 1) => list(length, (n) => `T${from + n}`);

async function http(path, init) {
  const response = await desk.fetch(path, init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${response.status} ${body}`);
}

/** JSON of exactly so many bytes. */
const padded = (json, bytes) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(json).padEnd(bytes),
});

const create = (ticket) => desk.call("create_ticket", { subject: "Kettle", ...ticket });
const note = (more) => desk.call("add_note", { ticket_no: "T1", body: "Seen", ...more });
const save = (more) => desk.call("save_document", { uri: "note://limits", content: "Text", ...more });
const search = (query) => desk.call("search_tickets", { query });
const configure = (json) => http("/api/settings", { method: "PATCH", json });
const classify = (labels) => desk.call("classify_ticket", { ticket_no: "T1", labels });
const gif = (bytes) => Buffer.concat([Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64")], bytes);
const inSession = (init) =>
  http("/mcp", { ...init, headers: { ...init.headers, "mcp-session-id": desk.client.transport.sessionId } });
const nested = (levels) => (levels > 1 ? { in: nested(levels - 1) } : {});

async function listen(uris) {
  const { client } = await desk.connect("sessionless");
  const heard = new Promise((resolve) => client.setNotificationHandler("notifications/resources/updated", resolve));
  await client.listen({ resourceSubscriptions: ["tickets://T1", ...uris] });
  await note();
  await heard;
  await client.close();
}

/** Adds in calls of a size that is allowed, up to a total. Each attempt goes on from the one before. */
function growing(size, add) {
  let count = 0;
  return async (total) => {
    for (; count < total; count = Math.min(total, count + size)) await add(count, Math.min(size, total - count));
  };
}

async function mail(source) {
  const { rejectReason } = await mailIn(desk, source);
  if (rejectReason) throw new Error(rejectReason);
  return (await desk.sql("select id, description from tickets order by id desc limit 1"))[0];
}

const files = (count) => Object.fromEntries(list(count, (n) => [`${n}.txt`, "a"]));
const multipart = (level) => `multipart/mixed; boundary=b${level}x`;
const deepMail = (levels) =>
  mime(
    { "Content-Type": multipart(0) },
    list(levels, (n) => `--b${n}x\r\nContent-Type: ${n < levels - 1 ? multipart(n + 1) : "text/plain"}\r\n\r\n`).join(
      "",
    ),
  );

const labels = ["issue_type", "assignee", "customer_name", "order_no", "product", "carrier", "channel"];

test.for([
  ["a description", 50_000, (n) => create({ description: text(n) })],
  ["a note", 50_000, (n) => note({ body: text(n) })],
  ["a reply", 50_000, (n) => desk.call("reply_to_customer", { ticket_no: "T2", body: text(n) })],
  ["a customer's message", 50_000, (n) => http("/api/tickets/T2/messages", { json: { body: text(n) } })],
  ["a rating's comment", 5000, (n) => http("/api/tickets/T2/rating", { json: { score: 1, comment: text(n) } })],
  ["a subject", 500, (n) => create({ subject: text(n) })],
  ["an e-mail address", 254, (n) => create({ customer_email: `li@${"a".repeat(n - 7)}.com` })],
  ...labels.map((name) => [name, 200, (n) => create({ [name]: text(n) })]),
  ["an idempotency key", 200, (n) => note({ idempotency_key: text(n) })],
  ["a tag", 64, (n) => create({ tags: [text(n)] })],
  ["tags in a call", 50, (n) => create({ tags: list(n, String) })],
  [
    "tags on a ticket",
    100,
    growing(50, (from, n) => desk.call("update_tickets", { ticket_nos: ["T3"], add_tags: numbers(n, from) })),
  ],
  [
    "tickets in an update",
    1000,
    async (n) => {
      const update = { ticket_nos: numbers(n), priority: "low" };
      const { confirm } = await desk.call("update_tickets", update);
      expect(await desk.call("update_tickets", { ...update, confirm })).toMatchObject({ updated: n });
    },
  ],
  [
    "duplicates in a call",
    20,
    (n) => desk.call("merge_tickets", { into: "T100", ticket_nos: numbers(n, 100 + n * n) }),
  ],
  [
    "duplicates in a ticket",
    100,
    growing(20, (from, n) => desk.call("merge_tickets", { into: "T200", ticket_nos: numbers(n, 201 + from) })),
  ],
  ["a page", 100, (limit) => desk.call("query_tickets_by_status", { status: "open", limit })],
  ["groups", 400, (limit) => desk.call("analyze_tickets", { metric: "volume", group_by: "product", limit })],
  ["a query", 500, (n) => search(String.fromCodePoint(...list(n, (at) => 0x4e00 + at)))],
  ["repeats in a term", 32, (n) => search("哈".repeat(n + 1)), /"哈哈" 33 times.*32/],
  ["repeats across terms", 32, (n) => search(`"${"ha ".repeat(n - 2)}" ha -ha`), /"ha" 33 times.*32/],
  ["terms of a query", 32, (n) => search(numbers(n).join(" "))],
  ["groups of the glossary", 500, (n) => configure({ glossary: list(n, (group) => [`a${group}`, `b${group}`]) })],
  ["terms in a group", 20, (n) => configure({ glossary: [numbers(n)] })],
  ["a comment to summarize", 50_000, (n) => desk.call("summarize_comment", { body: text(n) })],
  ["labels", 40, (n) => classify(numbers(n))],
  ["a document", 100_000, (n) => save({ content: text(n) })],
  ["a title", 200, (n) => save({ title: text(n) })],
  ["a collection with its slug", 200, (n) => save({ uri: `docs://a/${text(n - 2)}` })],
  ["an image's name", 200, (n) => http(`/api/images/${text(n)}`, { method: "PUT", body: gif(50) })],
  ["an image", 10 * mib, (n) => http("/api/images/a.gif", { method: "PUT", body: gif(n) }), /413.*10 MiB/],
  ["an attachment", 10 * mib, (n) => http("/api/tickets/T4/attachments/a", { method: "PUT", body: gif(n) }), /10 MiB/],
  ["a body", mib, (n) => http("/api/tickets", padded({ subject: "Kettle" }, n)), /413.*1 MiB/],
  ["a message", 4 * mib, (n) => inSession(padded(rpc("ping", {}, "large"), n)), /413.*4 MiB/],
  ["nesting", 64, (n) => inSession({ json: rpc("ping", nested(n - 1), "deep") }), /400.*-32600.*64/],
  ["a batch", 20, (n) => inSession({ json: numbers(n).map((id) => rpc("ping", {}, id)) }), /400.*-32600.*20/],
  ["a URI", 2048, (n) => desk.read("tickets://T1".padEnd(n))],
  ["subscriptions", 100, (n) => listen(numbers(n - 1, 2).map((number) => `tickets://${number}`))],
  [
    "the names that are subscribed to",
    6000,
    // Each ticket's topic is its number and seven characters more.
    (n) => listen([...list(98, (at) => `tickets://${text(50)}${at + 100}`), `tickets://${text(n - 98 * 60 - 16)}`]),
    /very long/,
  ],
  ["parts of a mail", 1000, (n) => mail(withFiles({}, "Text", files(n - 2))), /too many parts/],
  ["levels of a mail", 30, (n) => mail(deepMail(n)), /too many parts/],
  ["KiB of a mail's headers", 511, (n) => mail(mime({ "X-Long": "a".repeat(n * 1024) })), /headers/],
  ["the days that a token lasts", 3650, (n) => http("/api/tokens", { json: { name: `for ${n}`, expires_in_days: n } })],
  [
    "tokens",
    500,
    async (n) => {
      await desk.sql(
        `with recursive counting (n) as (select count(*) + 1 from tokens union all select n + 1 from counting where n < 499)
        insert into tokens (id, name, hash, scopes, created_at) select n, n, n, 'read', 0 from counting where n < 500`,
      );
      await http("/api/tokens", { json: { name: `number ${n}` } });
    },
  ],
])("%s: %i", async ([, limit, attempt, refusal]) => {
  await attempt(limit);
  await expect(attempt(limit + 1)).rejects.toThrow(
    refusal ?? new RegExp(`\\b(${limit}|${limit.toLocaleString("en")})\\b`),
  );
});

test("a mail keeps 48,000 characters and 30 files, and says what it leaves out", async () => {
  expect((await mail(mime({}, text(48_000)))).description).toBe(text(48_000));
  expect((await mail(mime({}, text(48_001)))).description).toMatch(/^退{48000}\n\n./);
  expect((await mail(withFiles({}, "Text", files(30)))).description).toBe("Text");
  const { id, description } = await mail(withFiles({}, "Text", files(31)));
  expect(description).toContain("30.txt");
  expect(await desk.sql("select 1 from attachments where ticket_id = ? and name like '%.txt'", id)).toHaveLength(30);
});

test("a mail's HTML is read up to 20,000 tags", async () => {
  const html = (tags) => mime({ "Content-Type": "text/html" }, `Start${"<wbr>".repeat(tags)} end`);
  expect((await mail(html(20_000))).description).toBe("Start end");
  expect((await mail(html(20_001))).description).toMatch(/^Start\n\n./);
});

test("the glossary adds 64 terms to a query, and knows a typed term of five words", async () => {
  const groups = list(4, (group) => list(group ? 17 : 18, (n) => `g${group}x${n}`));
  await configure({ glossary: [...groups, ["a b c d e", "five"], ["u v w x y z", "six"]] });
  expect((await search("g0x0 g1x0 g2x0")).added_terms).toHaveLength(49);
  expect((await search("g0x0 g1x0 g2x0 g3x0")).added_terms).toHaveLength(64);
  expect((await search("a b c d e")).added_terms).toEqual(["five"]);
  expect((await search("u v w x y z")).added_terms).toBeUndefined();
});

test("a passage has 900 bytes", () => {
  const passages = (content) => passagesOf({ title: "", content }).map((passage) => passage.text);
  expect([passages(text(300)), passages(`${text(300)}a`)]).toEqual([[text(300)], [text(300), "a"]]);
});

test("a rating link lasts 30 days", async () => {
  const desk = await openDesk({ now, transport: null, tickets: [{ ticket_no: "T", status: "resolved" }] });
  const { url } = await (await desk.fetch("/api/tickets/T/rating-link")).json();
  const worksAfter = (ms) => desk.setClock(Date.parse(now) + ms).then(async () => (await fetch(url)).ok);
  expect([await worksAfter(30 * dayMs - 1), await worksAfter(30 * dayMs)]).toEqual([true, false]);
});

test.for([
  [256 * 1024, maxUnreadNews],
  [16 * mib, maxUnreadAnswers],
])("a stream is dropped once more than %i bytes are unread", ([bytes, limit]) => {
  const stream = new EventStream(limit);
  const endsWith = (size) => [stream.write(new Uint8Array(size)), stream.ended][1];
  expect([endsWith(bytes), endsWith(1), endsWith(1)]).toEqual([false, false, true]);
});

test("a desk has 10 webhooks", async () => {
  const desk = await openDesk({ transport: null, vars: { LOCAL_NO_AUTH: "1" } });
  const add = (n) => desk.fetch("/api/webhooks", { json: { url: `${desk.url}/hook/${n}` } });
  for (let n = 1; n <= 10; n++) expect((await add(n)).status).toBe(201);
  expect(await (await add(11)).text()).toMatch(/\b10\b/);
});

test("an update of 20 tickets needs no confirmation, and one of 21 does", async () => {
  const update = (n) => desk.call("update_tickets", { ticket_nos: numbers(n, 900), carrier: `C${n}` });
  expect(await update(20)).toMatchObject({ change_id: expect.any(Number) });
  expect(await update(21)).toMatchObject({ change_id: null, confirm: expect.any(String) });
});

test("fetch gives a text file of 100,000 bytes, and describes a longer one", async () => {
  for (const bytes of [100_000, 100_001]) {
    const sent = await desk.fetch("/api/tickets/T5/attachments/a.txt", { method: "PUT", body: "a".repeat(bytes) });
    const { text } = await desk.call("fetch", { id: (await sent.json()).uri });
    expect(text.length === bytes).toBe(bytes === 100_000);
  }
});

test("a result has 150,000 characters", async () => {
  // JSON doubles each quotation mark.
  const fetched = async (marks) => {
    await save({ uri: "note://long", content: '"'.repeat(marks) + "a".repeat(99_000 - marks) });
    return JSON.stringify(await desk.call("fetch", { id: "note://long" })).length;
  };
  const room = 150_000 - (await fetched(0));
  expect(await fetched(room)).toBe(150_000);
  await expect(fetched(room + 1)).rejects.toThrow("has 150001 characters");
});

test("a key holds for 24 hours, and a repeat without one is spotted for 2 minutes", async () => {
  for (const [ticket, lasts] of [
    [{ subject: "Keyed", idempotency_key: "once" }, 24 * 3_600_000],
    [{ subject: "Unkeyed" }, 120_000],
  ]) {
    const after = (ms) => desk.setClock(Date.parse(now) + ms).then(async () => (await create(ticket)).ticket_no);
    const first = await after(0);
    expect(await after(lasts - 1)).toBe(first);
    expect(await after(lasts)).not.toBe(first);
  }
});

test("no answer is gathered into a value of over 2 MB, which D1 refuses", async () => {
  const messages = list(21, () => ({ kind: "customer", body: text(50_000) }));
  const desk = await openDesk({ now, tickets: [open("T", { messages }), ...manyOpen(10, { description: "a" })] });
  const newest = await desk.call("get_ticket_detail", { ticket_no: "T" });
  expect(newest).toMatchObject({ messages: [{ continues: ["body"] }], next_cursor: expect.any(String) });

  await desk.sql(`update change_items set "before" = ?1, "after" = ?1`, JSON.stringify({ description: text(50_000) }));
  const { changes } = await desk.call("list_changes", { change_id: 1 });
  expect(changes[0].tickets[10].fields).toEqual([{ field: "description", from: `${text(50)}…`, to: `${text(50)}…` }]);

  // A day of a large desk has a few hundred buckets.
  await desk.sql(
    `with recursive days (day) as (select 20000 union all select day + 1 from days where day < 20499)
    insert into histograms select 1, 'total', day, '', 'resolution', 400, 0, 0, ?1, ?1 from days`,
    "511,1,6000,".repeat(450),
  );
  const resolution = await desk.call("analyze_resolution_time", { period: "2024-01..2026-12" });
  expect(resolution).toMatchObject({ count: 500 * 450, median_hours: expect.closeTo(1.67, 1) });
});

test("a request that Cloudflare cuts off at its plan's number of queries says so", async () => {
  await desk.fail({
    binding: "DB",
    matching: "from rollups",
    message: "Too many API requests by single Worker invocation.",
  });
  await expect(desk.call("get_ticket_statistics")).rejects.toThrow(/more queries than the Cloudflare plan allows/);
});
