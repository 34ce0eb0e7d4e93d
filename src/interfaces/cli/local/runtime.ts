// The process that runs workerd for `ticketdesk serve`. It is one of its own so that it can end workerd even when the
// command is killed outright.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { convertV4MiniflareOptions, Log, LogLevel, Miniflare, type Request, type V4WorkerOptions } from "miniflare";
import { closeSessionFiles, removeEndedSessions } from "./session-files.ts";

export interface Launch {
  folder: string;
  port: number;
  worker: V4WorkerOptions;
  vars: Record<string, string>;
}

const host = "127.0.0.1";
const sweepEveryMs = 10_000;

// Miniflare ends workerd when this process exits.
process.on("disconnect", () => process.exit(1));
const [{ folder, port, worker, vars }] = (await once(process, "message")) as [Launch];

// The places that `wrangler dev --persist-to state` uses.
const storage = join(folder, "state/v3");
const sessions = join(storage, "do", `${worker.name}-Session`);

/** Only Miniflare's own port can hand a mail to the Worker. It refuses a request from another site's page. */
async function deliverMail(request: Request) {
  const { method, headers, url } = request;
  const body = method === "POST" ? await request.arrayBuffer() : undefined;
  const origin = headers.get("origin");
  const target = url.replace("/cdn-cgi/handler/", "/cdn-cgi/local/");
  return miniflare.dispatchFetch(target, { method, body, headers: origin === null ? {} : { origin } });
}

closeSessionFiles(sessions);
const miniflare: Miniflare = new Miniflare(
  convertV4MiniflareOptions({
    host,
    port: 0,
    cf: false,
    log: new Log(LogLevel.WARN),
    handleStructuredLogs: ({ level, message }) => {
      if (level === "error" || level === "warn") console.error(message);
    },
    unsafeTriggerHandlers: true,
    resourcePersistencePath: storage,
    resourceTmpPath: join(folder, ".wrangler/tmp"),
    workers: [
      {
        ...worker,
        bindings: vars,
        serviceBindings: { MAIL_SIMULATOR: deliverMail },
        // Clients reach the Worker itself. Miniflare's own port leads through a routing Worker, which slows each call.
        unsafeDirectSockets: [{ host, port }],
      },
    ],
  }),
);
process.send?.((await miniflare.unsafeGetDirectURL(worker.name)).origin);

while (true) {
  await sleep(sweepEveryMs);
  await removeEndedSessions(sessions, Date.now()).catch((error) => console.error(String(error)));
}
