import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { changeItems } from "../../src/store/schema/changes.ts";
import { origins } from "../../src/store/schema/origins.ts";
import { tickets } from "../../src/store/schema/tickets.ts";
import { db } from "../../src/store/sql/builder.ts";
import { insertRows } from "../../src/store/sql/fragments.ts";
import { sql } from "../../src/store/sql/tag.ts";
import { create, emptyDesk, rowsOf } from "../support/pool/desk.ts";

test("built and tuned statements share a batch, and a column serves under an alias", async () => {
  const atDesk = await emptyDesk();
  const [id] = await atDesk((desk) => create(desk, [{ subject: "it's ?", tags: ["a"] }]));
  const results = await atDesk((desk) =>
    desk.read(
      db.select({ labels: tickets.tags }).from(tickets).where(eq(tickets.subject, "it's ?")),
      sql`select t.${tickets.subject} from tickets as t where ${tickets.id} = ${id}`,
    ),
  );
  expect(results).toEqual([[{ labels: ["a"] }], [{ subject: "it's ?" }]]);
});

test("a join whose columns share a name fails, and does not shift values", async () => {
  const atDesk = await emptyDesk();
  await atDesk((desk) => create(desk, [{ subject: "Kettle" }]));
  const joined = db
    .select({ ticket: tickets.id, item: changeItems.id, subject: tickets.subject })
    .from(tickets)
    .innerJoin(changeItems, eq(changeItems.ticket_id, tickets.id));
  await expect(atDesk((desk) => desk.read(joined))).rejects.toThrow("Two columns have one name");
});

test("rows that outgrow one parameter all arrive", async () => {
  const atDesk = await emptyDesk();
  const rows = Array.from({ length: 300 }, (_, id) => [id, "源".repeat(3000)]);
  const statements = insertRows(origins, ["ticket_id", "source"], rows);
  expect(statements.length).toBeGreaterThan(1);
  await atDesk((desk) => desk.write(...statements));
  expect(await rowsOf("select count(*) as rows, min(length(source)) as shortest from origins")).toEqual([
    { rows: 300, shortest: 3000 },
  ]);
});
