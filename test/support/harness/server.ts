import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { inject } from "vitest";

const idle: Server[] = [];
let bundle: Promise<object>;

async function fetchBundle() {
  const response = await fetch(inject("bundleUrl"));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** One workerd process. It serves one desk at a time, and is emptied and kept for the next. */
export class Server {
  logs: string[] = [];
  url = "";
  #restarted = false;
  readonly #worker;
  readonly miniflare: Miniflare;

  constructor(worker) {
    this.#worker = worker;
    this.miniflare = new Miniflare(this.#options({}));
  }

  static async take() {
    bundle ??= fetchBundle();
    const server = idle.pop() ?? new Server(await bundle);
    server.url = (await server.miniflare.ready).origin;
    server.logs = [];
    return server;
  }

  #options(arranged) {
    const worker = this.#worker;
    return convertV4MiniflareOptions({
      host: "127.0.0.1",
      port: this.url ? Number(new URL(this.url).port) : 0,
      cf: false,
      unsafeTriggerHandlers: true,
      inspectorPort: process.env.TEST_INSPECTOR ? 0 : undefined,
      unsafeInspectDurableObjects: true,
      handleStructuredLogs: ({ level, message }) => {
        this.logs.push(message);
        if (level === "error" || level === "warn") console.error(message);
      },
      workers: [{ ...worker, bindings: { ...worker.bindings, TEST_ARRANGED: arranged } }],
    });
  }

  async control(command: string, input: unknown = null) {
    const response = await fetch(`${this.url}/__test/${command}`, { method: "POST", body: JSON.stringify(input) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  restart(arranged) {
    this.#restarted = true;
    return this.miniflare.setOptions(this.#options(arranged));
  }

  async release() {
    // It no longer knows which objects it has, and so cannot empty them.
    if (this.#restarted) return this.miniflare.dispose();
    await this.control("wipe");
    idle.push(this);
  }
}
