import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { keptUp } from "../../support/kept-up.ts";
import { now } from "../../support/tickets.ts";

const words = ["alpaca", "bison", "coyote", "熊猫", "孔雀", "鲸"];
const statuses = ["open", "in_progress", "pending", "resolved", "closed"];

const among = (...values) => fc.constantFrom(...values);
const text = fc.subarray(words, { minLength: 1, maxLength: 2 }).map((chosen) => chosen.join(" "));
const tags = fc.subarray(["vip", "Late", "礼品"], { minLength: 1 });
const fields = {
  subject: text,
  status: among(...statuses),
  priority: among("low", "high", "urgent"),
  issue_type: among("Refund", "refund", "物流"),
  assignee: among("Mei", "王芳"),
};
const patch = fc.oneof(
  fc.record(fields),
  fc.record({ status: fields.status }),
  fc.record({ add_tags: tags, priority: fields.priority }),
  fc.record({ remove_tags: tags, clear: among(["assignee"], ["priority"]) }),
);
const picks = fc.array(fc.nat(), { minLength: 2, maxLength: 4 });
const day = among(null, "2026-11-20 09:30:00", "2026-11-27 17:00:00", "2026-11-30 23:10:00");
const fileRow = fc.record({ ...fields, id: fc.nat(11), description: text, first_reply_at: day, resolved_at: day });

const step = (kind, weight, arbitrary) => ({
  weight,
  arbitrary: fc.record({ kind: among(kind), picks, it: arbitrary }),
});
const steps = fc.oneof(
  step("create", 2, fc.record({ ...fields, description: text, tags })),
  step("update", 7, patch),
  step("message", 5, fc.record({ body: text, from: among("customer", "add_note", "reply_to_customer") })),
  step("rating", 1, fc.record({ score: fc.integer({ min: 1, max: 5 }), comment: text })),
  step("merge", 2, fc.nat()),
  step("undo", 4, among(0, 0, 1, 3)),
  step("import", 2, fc.uniqueArray(fileRow, { minLength: 3, maxLength: 6, selector: ({ id }) => id })),
  step("undoImport", 1, fc.nat()),
);

function actionsOn(desk) {
  const post = (path, json) => desk.fetch(`/api/tickets/${path}`, { json }).then(({ ok }) => expect(ok).toBe(true));
  async function undoLatest(actions, offset) {
    const [change] = await desk.sql(`select id from changes as c where action in (${actions})
      and not exists (select 1 from changes where undoes = c.id) order by id desc limit 1 offset ${offset}`);
    await desk.call("undo_change", { change_id: change?.id ?? 9999 });
    await desk.jobsDone();
  }
  async function answer(tool, message) {
    const { seen } = await desk.call("get_ticket_detail", { ticket_no: message.ticket_no });
    await desk.call(tool, { ...message, ...(tool === "reply_to_customer" && { seen }) });
  }
  return {
    create: (_, ticket) => desk.call("create_ticket", ticket),
    update: async (ticket_nos, patch) => {
      const { confirm } = await desk.call("update_tickets", { ticket_nos, ...patch, dry_run: true });
      await desk.call("update_tickets", { ticket_nos, ...patch, confirm });
    },
    message: ([ticket_no], { from, body }) =>
      from === "customer" ? post(`${ticket_no}/messages`, { body }) : answer(from, { ticket_no, body }),
    rating: ([number], rating) => post(`${number}/rating`, rating),
    merge: ([into, other]) => desk.call("merge_tickets", { into, ticket_nos: [other] }),
    undo: (_, offset) => undoLatest("'update', 'merge', 'rating', 'undo'", offset),
    undoImport: () => undoLatest("'import'", 0),
    async import(_, rows) {
      const createdAt = (id) => (id % 4 ? `2026-11-${15 + id} 08:00:00` : null);
      const file = rows.map(({ id, ...row }) => ({ ticket_no: `F${id}`, created_at: createdAt(id), ...row }));
      const report = await desk.call("import_tickets", {
        text: JSON.stringify(file),
        source: "old-desk",
        older_export: "replace",
      });
      expect(report).toMatchObject({ status: "done", rejected: 0 });
    },
  };
}

test.for([1, 2])(
  "seed %i: after random writes, imports and undos, rollups and search equal a recount",
  async (seed) => {
    const desk = await openDesk({ now, settings: { time_zone: "Asia/Shanghai" } });
    const actions = actionsOn(desk);
    await actions.create([], { subject: "First" });
    const succeeded = new Set();
    for (const [index, { kind, picks, it }] of (await fc.sample(fc.noBias(steps), { seed, numRuns: 80 })).entries()) {
      await desk.setClock(Date.parse(now) + index * 5_000_000);
      const existing = await desk.sql("select ticket_no from tickets order by id");
      await actions[kind](
        picks.map((pick) => existing[pick % existing.length].ticket_no),
        it,
      ).then(
        () => succeeded.add(kind),
        ({ message }) => expect(message).toMatch(/later work|merge|No change|no longer exist/),
      );
    }
    expect([...succeeded].toSorted()).toEqual(Object.keys(actions).toSorted());

    const kept = await keptUp(desk);
    for (const status of statuses) {
      const { total } = await desk.call("query_tickets_by_status", { status });
      expect(total).toBe(kept.tickets.filter((ticket) => ticket.status === status).length);
    }
    // Any change to the calendar makes the desk count every ticket afresh.
    await desk.fetch("/api/settings", { method: "PATCH", json: { business_hours: { holidays: ["1999-01-01"] } } });
    expect(await desk.sql("select distinct generation from rollups")).toEqual([{ generation: 2 }]);
    expect(kept).toEqual(await keptUp(desk));

    const messages = await desk.sql("select ticket_id, body from messages");
    for (const word of words) {
      const holders = kept.tickets.filter(({ id, subject, description, satisfaction_comment }) => {
        const bodies = messages.filter(({ ticket_id }) => ticket_id === id).map(({ body }) => body);
        return [subject, description, satisfaction_comment, ...bodies].join(" ").includes(word);
      });
      const { total, tickets } = await desk.call("search_tickets", { query: word, limit: 100 });
      const numbers = (list) => list.map(({ ticket_no }) => ticket_no).toSorted();
      expect([total, numbers(tickets)]).toEqual([holders.length, numbers(holders)]);
    }
    const strays = `select ticket_no from tickets where merged_into is not null
    and (status != 'closed' or merged_into not in (select id from tickets where merged_into is null))`;
    expect(await desk.sql(strays)).toEqual([]);
  },
);
