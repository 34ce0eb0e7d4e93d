// Times `ticketdesk serve` beside `wrangler dev` and workerd directly, each on its own copy of the demo shop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { columns } from "../src/interfaces/cli/output.ts";
import { quiet } from "../src/interfaces/cli/wrangler/run.ts";
import { wranglerDev } from "../test/slow/wrangler-dev.ts";
import { buildWorker } from "../test/support/harness/build.ts";
import { Client } from "./client.ts";

// All of a run's requests stay under the desk's limit of 3,000 in ten seconds.
const [rounds, warmUpRounds, lookupsPerRound, starts] = [60, 15, 8, 3];

Object.assign(process.env, quiet);
const scratch = await mkdtemp(join(tmpdir(), "ticketdesk-bench-"));
const running = new Set<{ url: string; stop(): Promise<void> }>();

async function serve(...values: string[]) {
  const command = ["bin/ticketdesk.js", "serve", "--port", "0", "--data", join(scratch, "serve"), ...values];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  async function stop() {
    child.kill();
    await ended;
  }
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /(http:\S+)\/mcp/.exec(line)?.[1];
    if (url) return { url, stop };
  }
  throw new Error("ticketdesk serve did not start.");
}

/** The deployed bundle on a socket of its own, as in the main benchmark. */
async function workerd(worker) {
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      port: 0,
      cf: false,
      handleStructuredLogs: () => {},
      resourcePersistencePath: join(scratch, "workerd/state/v3"),
      workers: [{ ...worker, bindings: { LOCAL_NO_AUTH: "1" }, unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }] }],
    }),
  );
  return { url: (await miniflare.unsafeGetDirectURL(worker.name)).origin, stop: () => miniflare.dispose() };
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Gives the time until a new server has answered, and stops it unless it is to be kept. */
async function start(launch, { keep = false } = {}) {
  const started = performance.now();
  const server = await launch();
  running.add(server);
  await (await fetch(`${server.url}/health`)).text();
  const ms = performance.now() - started;
  if (!keep) await server.stop().then(() => running.delete(server));
  return { ms, url: server.url };
}

try {
  const first = await start(serve);
  await start(() => serve("--demo"));
  for (const name of ["wrangler", "workerd"]) {
    await cp(join(scratch, "serve/demo/state"), join(scratch, name, "state"), { recursive: true });
  }
  const worker = await buildWorker("wrangler.toml", join(scratch, "workerd"));
  const sides = Object.entries({
    "workerd directly": () => workerd(worker),
    "ticketdesk serve": () => serve("--demo"),
    "wrangler dev": () => wranglerDev(join(scratch, "wrangler")),
  }).map(([name, launch]) => ({ name, launch, url: "", start: [], lookup: [], connect: [] }));

  for (let round = 1; round <= starts; round++) {
    for (const side of sides) {
      const { ms, url } = await start(side.launch, { keep: round === starts });
      side.start.push(ms);
      side.url = url;
    }
  }

  // The sides take turns, so that a busy moment on the machine slows them alike.
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const side of sides) {
      const client = new Client(side.url, "none", "session");
      const connect = await timed(() => client.connect());
      const { tickets } = await client.call("search_tickets", { limit: lookupsPerRound });
      for (const { ticket_no } of tickets) {
        const lookup = await timed(() => client.call("get_ticket_detail", { ticket_no }));
        if (round >= 0) side.lookup.push(lookup);
      }
      if (round >= 0) side.connect.push(connect);
      client.close();
    }
  }

  const beside = (side, key) =>
    `${median(side[key]).toFixed(1)} ms, ${(median(side[key]) / median(sides[0][key])).toFixed(2)}×`;
  const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
  const rows = sides.map((side) => [
    side.name,
    beside(side, "lookup"),
    beside(side, "connect"),
    seconds(median(side.start)),
  ]);
  console.log(columns([["Median", "Lookup", "Connect", "Start"], ...rows]));
  console.log(`\nThe first start of serve, which bundles and migrates: ${seconds(first.ms)}.`);
  console.log(
    "wrangler dev's start includes checking the migrations; workerd's leaves out loading Node and Miniflare.",
  );
} finally {
  await Promise.all([...running].map((server) => server.stop()));
  await rm(scratch, { recursive: true, force: true });
}
