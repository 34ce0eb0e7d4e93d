import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { atDesk } from "../../support/features.ts";

const tickets = [{ ticket_no: "T1", status: "open", created_at: "2026-12-01T09:00:00Z" }];

/** As another isolate would: this one is not told. */
const moveToShanghai = (desk) =>
  desk.sql(`update desk set settings = '{"time_zone":"Asia/Shanghai"}', revision = 'moved'`);

test("reads that start together each get their own rows", async () => {
  const desk = await openDesk({ transport: null });
  const answers = await atDesk(desk, (desk) =>
    Promise.all([desk.read(sql`select 1 as n`, sql`select 2 as n`), desk.read(), desk.read(sql`select 3 as n`)]),
  );
  expect(answers).toEqual([[[{ n: 1 }], [{ n: 2 }]], [], [[{ n: 3 }]]]);
});

test("a batch that fails fails each of its reads, but no later one", async () => {
  const desk = await openDesk({ transport: null });
  await atDesk(desk, async (desk) => {
    const ends = await Promise.allSettled([desk.read(sql`select 1`), desk.read(sql`select * from nowhere`)]);
    expect(ends.map(({ reason }) => reason?.message)).toEqual(Array(2).fill(expect.stringContaining("nowhere")));
    expect(await desk.read(sql`select 1 as n`)).toEqual([[{ n: 1 }]]);
  });
});

test("a page whose reads share a batch starts again under settings that changed elsewhere", async () => {
  const desk = await openDesk({ tickets });
  const show = async () => (await desk.fetch("/tickets?sort=newest")).text();
  expect(await show()).toContain("09:00");
  expect(await desk.measure(show)).toMatchObject({ batches: 1 });
  await moveToShanghai(desk);
  expect(await show()).toContain("17:00");
});

test("a point read is one statement, yet notices settings that changed elsewhere", async () => {
  const desk = await openDesk({ tickets });
  const get = (ticket_no = "T1") => desk.call("get_ticket_detail", { ticket_no });
  expect((await get()).created_at).toBe("2026-12-01T09:00:00+00:00");
  expect(await desk.measure(get)).toMatchObject({ statements: 1 });
  await moveToShanghai(desk);
  await expect(get("T2")).rejects.toThrow("T2");
  expect((await get()).created_at).toBe("2026-12-01T17:00:00+08:00");
});
