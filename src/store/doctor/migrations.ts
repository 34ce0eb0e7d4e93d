import type { Desk } from "../desk/desk.ts";
import { sql } from "../sql/tag.ts";

/** Wrangler keeps the list. A database that was set up some other way has none. */
export async function appliedMigrations(desk: Desk): Promise<string[] | undefined> {
  const [kept] = await desk.read(sql`select 1 from sqlite_master where name = 'd1_migrations'`);
  if (kept.length === 0) return undefined;
  const [applied] = await desk.read(sql<{ name: string }>`select name from d1_migrations`);
  return applied.map(({ name }) => name);
}
