import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { commit } from "../../src/store/commit/commit.ts";
import { create, emptyDesk, loadById, rowsOf } from "../support/pool/desk.ts";

const draft = {
  subject: "Leaking kettle",
  status: "resolved",
  created_at: Date.UTC(2026, 11, 1),
  resolved_at: Date.UTC(2026, 11, 2),
  messages: [{ kind: "note", author: "owner", created_at: null, body: "Refunded." }],
};

const tables = ["changes", "change_items", "tickets", "messages", "rollups", "histograms", "ticket_words"];

async function filledTables() {
  const rows = await Promise.all(tables.map((table) => rowsOf(`select 1 from ${table} limit 1`)));
  return tables.filter((_, index) => rows[index].length > 0);
}

test("a commit writes all that follows from it, or nothing", async () => {
  const atDesk = await emptyDesk();
  await expect(atDesk((desk) => create(desk, [draft], [sql`select json('{')`]))).rejects.toThrow("malformed JSON");
  expect(await filledTables()).toEqual([]);
  await atDesk((desk) => create(desk, [draft]));
  expect(await filledTables()).toEqual(tables);
});

test("an edit of a ticket that has changed since it was read is worked out again", async () => {
  const atDesk = await emptyDesk();
  const [id] = await atDesk((desk) => create(desk, [draft]));
  const addTag = (tag: string, meanwhile?) =>
    atDesk(async (desk) => {
      const [before] = await loadById(desk, [id]);
      if (desk.attempt === 0) await meanwhile?.();
      const after = { ...before, tags: [...before.tags, tag] };
      await commit(desk, { action: "update", scope: "write", edits: [{ id, before, after }] });
    });
  await addTag("slow", () => addTag("quick"));
  expect(await rowsOf("select tags, version from tickets")).toEqual([{ tags: '["quick","slow"]', version: 3 }]);
});
