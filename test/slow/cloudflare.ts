import { once } from "node:events";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { Hono } from "hono";
import { expect, onTestFinished } from "vitest";
import { runCli, scratchFolder } from "../support/cli.ts";
import { queueRoutes } from "./queue-routes.ts";
import { ok, refuse, storeRoutes } from "./store-routes.ts";
import { workerRoutes } from "./worker-routes.ts";

const apiToken = "stand-in-api-token";

/** A copy of the product whose `wrangler.toml` was edited. Gives the option that runs it. */
export function withConfig(edit: (toml: string) => string) {
  const root = scratchFolder();
  for (const name of ["bin", "drizzle", "src", "package.json", "tsconfig.json"]) {
    cpSync(name, join(root, name), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  writeFileSync(join(root, "wrangler.toml"), edit(readFileSync("wrangler.toml", "utf8")));
  return { bin: join(root, "bin/ticketdesk.js") };
}

/** As much of Cloudflare's API as `deploy` and `preview` use, on loopback. What is uploaded to it really runs. */
export async function standIn() {
  const [databases, namespaces, buckets, workers, previews] = Array.from({ length: 5 }, () => new Map());
  const account = {
    databases,
    namespaces,
    buckets,
    workers,
    previews,
    accounts: [{ id: "a".repeat(32), name: "Shop" }],
    zones: [{ id: "zone-1", name: "shop.example" }],
    queues: [],
    subscriptions: [],
    failing: null,
  };
  const unexpected = [];
  const app = new Hono()
    .get("/origin-of/:name", async (c) => c.text(await workers.get(c.req.param("name")).runtime.origin()))
    .use(async (c, next) => {
      if (c.req.header("authorization") !== `Bearer ${apiToken}`) return refuse(403, 9109, "Invalid access token");
      return account.failing?.test(`${c.req.method} ${c.req.path}`)
        ? refuse(400, 10042, "Refused by the test")
        : next();
    })
    .get("/accounts", () => ok(account.accounts))
    .get("/zones", (c) => ok(account.zones.filter(({ name }) => name === c.req.query("name"))))
    .route("/accounts/:account", queueRoutes(account))
    .route("/accounts/:account", storeRoutes(account))
    .route("/accounts/:account/workers", workerRoutes(account))
    .notFound((c) => unexpected.push(`${c.req.method} ${c.req.path}`) && refuse(400, 7003, "No such route"));
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === "GET" ? null : Buffer.concat(await incoming.toArray());
    const response = await app.request(url, { method, headers, body });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const home = scratchFolder();
  const strays = join(home, "strays");
  writeFileSync(strays, "");
  onTestFinished(async () => {
    server.close();
    await Promise.all([...databases.values()].map(({ runtime }) => runtime.dispose()));
    expect({ unexpected, strays: readFileSync(strays, "utf8") }).toEqual({ unexpected: [], strays: "" });
  });
  const inherited = Object.keys(process.env).filter((name) =>
    /^(CLOUDFLARE_|CF_|GITHUB_|PREVIEW_|WRANGLER_CI_)|_proxy$/i.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    HOME: home,
    XDG_CONFIG_HOME: home,
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    CLOUDFLARE_API_TOKEN: apiToken,
    NODE_OPTIONS: `--import ${new URL("loopback-only.js", import.meta.url)}`,
    STAND_IN_STRAYS: strays,
  };
  const run = (values: string[], options = {}) =>
    runCli(values, { cwd: home, ...options, env: { ...env, ...options.env } });
  return Object.assign(account, {
    run,
    /** Runs a command that must succeed, and gives its JSON result. */
    async succeed(values: string[], options?) {
      const { code, stdout, stderr } = await run([...values, "--json"], options);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    storeNames: () =>
      [databases, namespaces, buckets].flatMap((stores) =>
        [...stores.values()].map(({ name, title }) => name ?? title),
      ),
    /** A tool's answer from a deployed desk, or the error. */
    async call(url: string, token: string, tool: string) {
      const { stdout, stderr } = await run(["call", tool, "--json", "--url", url, "--token", token]);
      return stdout ? JSON.parse(stdout) : stderr;
    },
  });
}
