import { randomBytes } from "node:crypto";
import { constants, globSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { buildWorker } from "../test/support/harness/build.ts";
import { baselineCredential, credentialFor, prolongAccessTokens } from "./credentials.ts";
import { databases, type FilledDesk } from "./desks/cache.ts";

export const token = randomBytes(32).toString("hex");

const sides = {
  ours: { config: "wrangler.toml", database: "ticketdesk" },
  baseline: { config: "bench/baseline/wrangler.toml", database: "plain" },
  floor: { config: "bench/floor/wrangler.toml", database: "plain" },
};

export type Side = keyof typeof sides;

/** The limits are still checked, but no benchmark may run into them. */
const outOfReach = (limits = {}) =>
  Object.fromEntries(
    Object.entries(limits).map(([name, limit]) => [name, { ...limit, simple: { ...limit.simple, limit: 1e9 } }]),
  );

/** Each side as it would be deployed. */
export function buildWorkers(folder: string) {
  const builds = Object.entries(sides).map(async ([name, { config, database }]) => {
    const worker = await buildWorker(config, join(folder, name));
    return {
      ...worker,
      name,
      d1Databases: { DB: database },
      bindings: { ...worker.bindings, OWNER_TOKEN: token },
      ratelimits: outOfReach(worker.ratelimits),
      // Miniflare's own port leads through a routing Worker, whose time would blur every ratio.
      unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    };
  });
  return Promise.all(builds);
}

export function handleStructuredLogs({ level, message }) {
  if (level === "error") console.error(message);
}

const start = (folder, workers) =>
  new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      port: 0,
      cf: false,
      handleStructuredLogs,
      unsafeTriggerHandlers: true,
      resourcePersistencePath: folder,
      workers,
    }),
  );

/** Miniflare names a database's file by a hash, so each is made to appear and is then replaced. */
async function install(desk: FilledDesk, folder) {
  const miniflare = start(folder, [{ modules: true, script: "export default {}", d1Databases: [...databases] }]);
  const files = [];
  for (const database of databases) {
    await (await miniflare.getD1Database(database)).exec("create table placeholder (id)");
    const present = globSync(join(folder, "d1/**/*.sqlite")).filter((file) => /[0-9a-f]{64}\.sqlite$/.test(file));
    files.push(present.find((file) => !files.includes(file)));
  }
  await miniflare.dispose();
  for (const [index, file] of files.entries()) {
    for (const suffix of ["-wal", "-shm"]) await rm(file + suffix, { force: true });
    await copyFile(join(desk.folder, databases[index]), file, constants.COPYFILE_FICLONE);
  }
}

/** Only the baseline reads this variable. Ticketdesk always requires a token. */
const requiringOAuth = (worker) => ({ ...worker, bindings: { ...worker.bindings, REQUIRE_OAUTH: true } });

/** One workerd process with every side in it, on a copy of the desk. */
export async function serve(desk: FilledDesk, workers, folder: string, credential: string) {
  await install(desk, folder);
  const oauth = credential === "oauth";
  const miniflare = start(folder, oauth ? workers.map(requiringOAuth) : workers);
  const [origins, credentials] = [{}, {}];
  for (const { name } of workers) {
    const { origin } = await miniflare.unsafeGetDirectURL(name);
    origins[name] = origin;
    if (name.startsWith("ours")) credentials[name] = await credentialFor(credential, origin, token);
    else credentials[name] = oauth && name.startsWith("baseline") ? await baselineCredential(origin) : token;
  }
  for (const side of ["ours", "baseline"]) await prolongAccessTokens(await miniflare.getKVNamespace("OAUTH_KV", side));
  const simulator = (await miniflare.ready).origin;
  return { ...desk, simulator, origins, credentials, scratch: folder, stop: () => miniflare.dispose() };
}

export type ServedDesk = Awaited<ReturnType<typeof serve>>;
