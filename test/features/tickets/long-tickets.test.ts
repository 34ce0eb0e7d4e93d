import * as fc from "fast-check";
import { expect, test } from "vitest";
import { portionOf, sizeInResult } from "../../../src/features/tickets/detail/portion.ts";
import { openDesk } from "../../support/desk.ts";

/** Appends a page to what has been read, as the docs tell a client to. */
function append(read, page) {
  for (const name of read.continues ?? []) {
    if (typeof page[name] === "string") read[name] += page[name];
    else {
      const items = [...page[name]];
      if (items.length > 0 && read[name].at(-1)?.continues) append(read[name].at(-1), items.shift());
      read[name].push(...items);
    }
  }
  read.continues = page.continues;
  return read;
}

test("the portions of any record fit their room, and add up to it", async () => {
  const unit = fc.constantFrom("a", '"', "\\", "\n", "壶", "😀", 'a"😀');
  const text = (most) => fc.tuple(unit, fc.nat(most)).map(([unit, count]) => unit.repeat(count));
  const item = fc.record({ name: text(1000), value: text(9000) });
  const record = fc.record({ a: text(20_000), tags: fc.array(text(250)), items: fc.array(item), b: text(9000) });
  const addsUp = fc.property(record, (whole) => {
    let read = null;
    for (let from = []; from;) {
      const { shown, next } = portionOf(whole, from, 15_000);
      expect(sizeInResult(shown)).toBeLessThanOrEqual(15_000);
      expect(JSON.stringify(shown)).not.toMatch(/\\ud[89a-f]/);
      read = read ? append(read, shown) : structuredClone(shown);
      from = next;
    }
    expect(read).toEqual(whole);
  });
  await fc.assert(addsUp, { seed: 1, numRuns: 25 });
});

const long = (word: string, length: number) => `${word} "壶"\n`.repeat(length).slice(0, length);
const bodies = ["Hello", long("first", 47_000), long("second", 47_000), "Well?"];
const huge = {
  ticket_no: "T1",
  subject: '"'.repeat(1000),
  product: "\\".repeat(1000),
  description: long("opening", 50_000),
  tags: Array.from({ length: 30 }, (_, n) => long(`${n}`, 1000)),
  satisfaction_comment: long("comment", 5000),
};
const custom_fields = { Size: "XL", Log: long("log", 40_000) };
const duplicate = { ticket_no: "T2", subject: "Again", description: long("again", 30_000) };
const desk = await openDesk({ tickets: [{ ticket_no: "T0" }, duplicate] });
await desk.seed([{ ...huge, custom_fields, messages: bodies.map((body) => ({ kind: "customer", body })) }]);
await desk.sql("update tickets set merged_into = 3 where ticket_no = 'T2'");

const uri = (cursor) => `tickets://id/T1${cursor ? `?cursor=${cursor}` : ""}`;
const tool = (name, args) => desk.client.callTool({ name, arguments: args });
const ways = {
  get_ticket_detail: [(cursor) => tool("get_ticket_detail", { ticket_no: "T1", cursor }), (it) => it.structuredContent],
  fetch: [(cursor) => tool("fetch", { id: uri(cursor) }), (it) => JSON.parse(it.structuredContent.text)],
  resource: [(cursor) => desk.client.readResource({ uri: uri(cursor) }), (it) => JSON.parse(it.contents[0].text)],
  http: [async (cursor = "") => (await desk.fetch(`/api/tickets/T1?cursor=${cursor}`)).json(), (it) => it],
};

test.for(Object.keys(ways))("%s gives all of a huge ticket, in results under 50,000 characters", async (way) => {
  const [ask, pageIn] = ways[way];
  const messages = [];
  let [read, cursor] = [];
  do {
    const result = await ask(cursor);
    expect(JSON.stringify(result).length).toBeLessThan(50_000);
    const page = pageIn(result);
    if (messages[0]?.continues) append(messages[0], page.messages[0]);
    else messages.unshift(...page.messages);
    read = read ? append(read, page) : page;
    cursor = page.next_cursor;
  } while (cursor);
  expect(read).toMatchObject({ ...huge, merged: [duplicate] });
  expect(Object.fromEntries(read.custom_fields.map(({ name, value }) => [name, value]))).toEqual(custom_fields);
  expect(messages.map(({ body }) => body)).toEqual(bodies);
});

test("a prompt and a refusal keep to that size, and a later page's mark is the first page's", async () => {
  const prompt = await desk.client.getPrompt({ name: "draft_reply", arguments: { ticket_no: "T1" } });
  const refusal = await tool("reply_to_customer", { ticket_no: "T1", body: "Hi" });
  expect(refusal.content[0].text).toMatch(/the rest with get_ticket_detail.*second.*Well\?/s);
  for (const result of [prompt, refusal]) expect(JSON.stringify(result).length).toBeLessThan(50_000);

  const { seen, next_cursor: cursor } = await desk.call("get_ticket_detail", { ticket_no: "T1" });
  await desk.fetch("/api/tickets/T1/messages", { json: { body: "Stop" } });
  expect(await desk.call("get_ticket_detail", { ticket_no: "T1", cursor })).toMatchObject({ seen });
});
