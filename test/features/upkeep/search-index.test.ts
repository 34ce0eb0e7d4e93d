import { sql } from "drizzle-orm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { commit } from "../../../src/store/commit/commit.ts";
import { misindexedTickets, reindexStatements, scrubIndex } from "../../../src/store/search/upkeep.ts";
import { ticketFrom } from "../../../src/store/tickets/load.ts";
import { openDesk } from "../../support/desk.ts";
import { atDesk } from "../../support/features.ts";

const all = { from: 1, to: 10_000 };
const message = (body) => ({ kind: "note", author: null, created_at: null, body });
const misindexed = (desk) => atDesk(desk, (desk) => misindexedTickets(desk, all));
const total = async (desk, query) => (await desk.call("search_tickets", { query })).total;

/** Commits the edit that `change` gives for each ticket of these numbers that is still there. */
const edit = (desk, numbers, change) =>
  atDesk(desk, async (desk) => {
    const [rows] = await desk.read(sql`select * from tickets where ticket_no in ${numbers}`);
    const edits = rows.map(ticketFrom).map((before) => ({ id: before.id, before, ...change(before) }));
    return commit(desk, { action: "update", scope: "admin", edits });
  });

const numbersIn = async (desk) => (await desk.sql("select ticket_no from tickets order by id")).map((t) => t.ticket_no);

test("the index follows edits, messages and removals", async () => {
  const words = ["kettle", "lamp", "水壶"];
  const desk = await openDesk({ tickets: Array.from({ length: 12 }, (_, n) => ({ subject: words[n % 3] })) });
  const step = fc.record({
    numbers: fc.uniqueArray(fc.constantFrom(...(await numbersIn(desk))), { minLength: 1, maxLength: 2 }),
    facts: fc.oneof(fc.constant({}), fc.record({ subject: fc.constantFrom(null, ...words) })),
    messages: fc.array(fc.constantFrom(...words).map(message), { maxLength: 2 }),
  });
  for (const [n, { numbers, facts, messages }] of (await fc.sample(step, { numRuns: 15, seed: 4 })).entries()) {
    await edit(desk, numbers, (before) =>
      n % 7 === 6 ? { after: null } : { after: { ...before, ...facts }, messages },
    );
  }
  expect((await numbersIn(desk)).length).toBeLessThan(12);
  expect(await misindexed(desk)).toEqual([]);
  for (const word of words) {
    const scan = "select id from tickets where subject = ?1 union select ticket_id from messages where body = ?1";
    expect(await total(desk, word)).toBe((await desk.sql(scan, word)).length);
  }
});

test("the check names stale, missing and left-over rows, and a rebuild mends them", async () => {
  const tickets = Array.from({ length: 5 }, () => ({ subject: "kettle", messages: [message("lid")] }));
  const desk = await openDesk({ tickets });
  const [a, b, c, d] = (await desk.sql("select id from tickets order by id")).map(({ id }) => id);
  await desk.sql("update tickets set subject = 'lamp' where id = ?", a);
  await desk.sql("delete from messages where ticket_id in (?, ?)", b, d);
  await desk.sql("delete from tickets where id = ?", d);
  await desk.sql("insert into messages (ticket_id, change_id, kind, body) values (?, 1, 'note', 'lamp')", c);
  expect(await misindexed(desk)).toEqual([a, b, c, d]);
  await atDesk(desk, async (desk) => desk.write(...(await reindexStatements(desk, { from: a, to: c }))));
  expect(await misindexed(desk)).toEqual([d]);
  expect(await total(desk, "lamp")).toBe(2);
});

test.for([1, 6])("after a scrub, no word of a removed ticket is left in %i segments", async (commits) => {
  const secret = "龘靐";
  const filler = Array.from({ length: 100 }, (_, n) => ({ subject: `kettle ${n}` }));
  const desk = await openDesk({
    tickets: [{ subject: "zzmarkerzz", messages: [message("qqmarkerqq")] }, { subject: secret }, ...filler],
  });
  for (let n = 1; n < commits; n++) await desk.seed(filler);
  const traces = async () => {
    const blocks = await desk.sql(
      "select hex(block) as b from ticket_words_data union all select hex(term) from ticket_words_idx",
    );
    const stored = Buffer.from(blocks.map(({ b }) => b).join(""), "hex");
    return ["markerzz", "markerqq", "靐"].filter((word) => stored.includes(word)).length;
  };
  await edit(desk, (await numbersIn(desk)).slice(0, 2), () => ({ after: null }));
  expect(await traces()).toBe(3);
  let first = true;
  while (!(await atDesk(desk, (desk) => scrubIndex(desk, first)))) first = false;
  expect([await traces(), await total(desk, "kettle")]).toEqual([0, commits * 100]);
});
