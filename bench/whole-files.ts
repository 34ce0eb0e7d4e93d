import { once } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { migrationsIn } from "../test/support/harness/build.ts";
import { plainRow, plainSchema } from "./baseline/table.ts";
import { Client } from "./client.ts";
import { ticketsOf } from "./desks/shapes.ts";
import { csvOf } from "./import-file.ts";
import { buildWorkers, handleStructuredLogs, token } from "./servers.ts";

// Local workerd has no limit on memory, and so collects its garbage late. This makes it fail where production would.
process.env.MINIFLARE_WORKERD_V8_FLAGS = "--max-old-space-size=96 --max-semi-space-size=8";

const rowsPerInsert = 1000;
const insertsPerPart = 10;

/** The same rows twice: as the parts of a CSV file, and as the floor's JSON. */
export function rowsOf(size: number, conversations: boolean) {
  const ticketAt = ticketsOf({ shape: "shop", size, seed: 1, now: Date.now() });
  const [parts, inserts] = [[], []];
  for (let from = 0; from < size; from += rowsPerInsert) {
    const tickets = Array.from({ length: Math.min(rowsPerInsert, size - from) }, (_, n) => ({
      ...ticketAt(from + n),
      ticket_no: String(1_000_000 + from + n),
      ...(conversations ? {} : { messages: null }),
    }));
    if (inserts.length % insertsPerPart === 0) parts.push([]);
    parts.at(-1).push(Buffer.from(csvOf(tickets, { header: from === 0 })));
    inserts.push(Buffer.from(JSON.stringify(tickets.map(plainRow))));
  }
  return { parts: parts.map((pieces) => Buffer.concat(pieces)), inserts };
}

/** Sends commands to the isolate that holds the Worker and its objects. */
async function inspect(miniflare: Miniflare) {
  const socket = new WebSocket(new URL("/core:user:ours", await miniflare.getInspectorURL()));
  await once(socket, "open");
  let lastId = 0;
  return (method, params = {}) =>
    new Promise((answer) => {
      const id = ++lastId;
      const listen = ({ data }) => {
        const message = JSON.parse(data);
        if (message.id !== id) return;
        socket.removeEventListener("message", listen);
        answer(message.result);
      };
      socket.addEventListener("message", listen);
      socket.send(JSON.stringify({ id, method, params }));
    });
}

export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

/** Runs `work` while a client reads twice a second. `strain` is the cells under `strainHeads`. */
async function watch(reader: Client, inspector, work) {
  let [running, heap] = [true, 0];
  const reads = [];
  const meanwhile = (async () => {
    while (running) {
      reads.push(await seconds(() => reader.call("get_ticket_statistics")));
      const { usedSize, backingStorageSize = 0 } = await inspector("Runtime.getHeapUsage");
      heap = Math.max(heap, usedSize + backingStorageSize);
      await sleep(500);
    }
  })();
  const time = await seconds(work);
  running = false;
  await meanwhile;
  reads.sort((one, other) => one - other);
  const waits = [reads[reads.length >> 1], reads.at(-1)].map((wait) => Math.round(wait * 1000));
  return { time, strain: [megabytes(heap), ...waits, loadavg()[0].toFixed(1)] };
}

const strainHeads = [
  "Highest heap, garbage included, MB",
  "Read meanwhile, median ms",
  "Slowest read, ms",
  "Load average",
];

/** Runs `work` on an empty desk and an empty floor, in a workerd of their own. */
async function onEmptyDesk(workers, folder: string, work) {
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      cf: false,
      handleStructuredLogs,
      port: 0,
      inspectorPort: 0,
      resourcePersistencePath: folder,
      workers,
    }),
  );
  const clients = [];
  try {
    for (const [name, schema] of Object.entries({ ours: await migrationsIn("drizzle"), floor: plainSchema })) {
      const database = await miniflare.getD1Database("DB", name);
      await database.batch(schema.map((statement) => database.prepare(statement)));
    }
    for (const name of ["floor", "ours", "ours"]) {
      clients.push(new Client((await miniflare.unsafeGetDirectURL(name)).origin, token, "sessionless"));
    }
    const [floor, client, reader] = clients;
    const inspector = await inspect(miniflare);
    return await work({
      client,
      inspector,
      watched: (job) => watch(reader, inspector, job),
      timeBareInsert: (inserts) =>
        seconds(async () => {
          for (const body of inserts) await floor.http("/", { body });
        }),
      async expectTickets(size) {
        const { total } = await reader.call("get_ticket_statistics");
        if (total !== size) throw new Error(`${size} rows became ${total} tickets`);
      },
    });
  } finally {
    for (const client of clients) client.close();
    await miniflare.dispose();
  }
}

export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

/** Prints a table's head, and has `measure(size, {onEmptyDesk, folder})` print the rows of each size. */
export async function tabulate(heads: string[], sizes: string, measure) {
  await mkdir(".wrangler", { recursive: true });
  const folder = await mkdtemp(resolve(".wrangler/bench-files-"));
  try {
    const workers = (await buildWorkers(folder)).filter(({ name }) => name === "ours" || name === "floor");
    for (const cells of [[...heads, ...strainHeads], [...heads, ...strainHeads].map(() => "---:")]) printRow(cells);
    for (const size of sizes.split(",")) {
      await measure(Number(size), {
        folder,
        onEmptyDesk: (work) => onEmptyDesk(workers, join(folder, crypto.randomUUID()), work),
      });
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
