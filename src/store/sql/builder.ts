import { BaseSQLiteDatabase } from "drizzle-orm/sqlite-core";
import type { SqliteRemoteResult } from "drizzle-orm/sqlite-proxy";
import { SQLiteRemoteSession } from "drizzle-orm/sqlite-proxy";
import { dialect } from "./statement.ts";

function refuseToRun(): never {
  throw new Error("A statement was awaited. Pass it to desk.read or desk.write, which batch it.");
}

/** Drizzle's builder, for plain queries. It only writes statements: a desk runs them. */
export const db = new BaseSQLiteDatabase<"async", SqliteRemoteResult>(
  "async",
  dialect,
  new SQLiteRemoteSession(refuseToRun, dialect, undefined),
  undefined,
);
