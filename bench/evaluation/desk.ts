import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { buildWorker, migrationFilesIn } from "../../test/support/harness/build.ts";
import { Client } from "../client.ts";
import { token } from "../servers.ts";

/** Runs the built Worker on workerd. `open` empties the desk, fills it, and gives an MCP client without sampling. */
export async function withWorker(work: (open) => Promise<void>) {
  await mkdir(".wrangler", { recursive: true });
  const folder = await mkdtemp(resolve(".wrangler/evaluation-"));
  const worker = await buildWorker("wrangler.toml", folder, { watched: true });
  const bindings = { ...worker.bindings, TEST_MIGRATIONS: await migrationFilesIn("drizzle"), TEST_ARRANGED: {} };
  const handleStructuredLogs = ({ level, message }) => level === "error" && console.error(message);
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      port: 0,
      cf: false,
      handleStructuredLogs,
      workers: [{ ...worker, bindings }],
    }),
  );
  const client = new Client((await miniflare.ready).origin, token, "sessionless");
  const control = async (command, json = {}) => JSON.parse((await client.http(`/__test/${command}`, { json })).text);
  try {
    await work(async (tickets: object[], { now = null, settings = {} } = {}) => {
      await control("wipe");
      await control("open", { now, settings, vars: { OWNER_TOKEN: token } });
      return { client, control, numbers: await control("seed", tickets) };
    });
  } finally {
    client.close();
    await miniflare.dispose();
    await rm(folder, { recursive: true, force: true });
  }
}
