import type { Env } from "../../store/env.ts";
import { sweepAttachments } from "../../store/files/attachments.ts";
import { removeSomeFiles } from "../../store/files/folders.ts";
import { topicsKey } from "../reports/kept-topics.ts";

/** The folders of R2 that hold many customers in one file, and are short-lived anyway. */
const copies = ["exports/", "backups/", "imports/", "uploads/"];

const keysPerSweep = 500;

/** Each removes a bounded part of what is outside D1, and gives true once nothing is left. */
export const sweeps: readonly ((env: Env) => Promise<boolean>)[] = [
  sweepAttachments,
  ...copies.map((folder) => (env: Env) => removeSomeFiles(env, folder)),
];

/** Deletes a page of the cache, and gives the cursor of the next. KV may go on listing a deleted key for a minute. */
export async function clearCache(env: Env, cursor?: string): Promise<string | undefined> {
  const page = await env.CACHE.list({ cursor, limit: keysPerSweep });
  await Promise.all(
    [...new Set([topicsKey, ...page.keys.map(({ name }) => name)])].map((name) => env.CACHE.delete(name)),
  );
  return page.list_complete ? undefined : page.cursor;
}
