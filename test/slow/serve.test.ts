import { once } from "node:events";
import { appendFileSync, cpSync, globSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, runCli, scratchFolder, serve } from "../support/cli.ts";
import { connectTo } from "../support/clients.ts";
import { ownerToken } from "../support/desk.ts";
import { mailIn, mime, withFiles } from "../support/mail.ts";
import { wranglerDev } from "./wrangler-dev.ts";

const answers = (url) =>
  fetch(`${url}/health`).then(
    ({ ok }) => ok,
    () => false,
  );

async function connect(url) {
  const connection = await connectTo(url, "session", {});
  onTestFinished(() => connection.client.close());
  return connection;
}

async function stop({ child, ended }) {
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 0 });
}

async function pingStatus(url, sessionId) {
  const headers = { "content-type": "application/json", "mcp-session-id": sessionId };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
  return (await fetch(`${url}/mcp`, { method: "POST", headers, body })).status;
}

const filesIn = (cwd, pattern) => globSync(pattern, { cwd }).map((name) => join(cwd, name));

test("a new desk takes the machine's zone, keeps it, and can be served again with sign-in", async () => {
  const folder = scratchFolder();
  const data = ["--data", folder];
  const open = await serve(data, { env: { TZ: "Asia/Shanghai" } });
  expect(open.output.stderr).toContain("time zone, Asia/Shanghai");
  expect(await runCli(["call", "get_ticket_statistics", "--url", open.url])).toMatchObject({ code: 0 });
  expect((await runCli(["serve", "--port", "0", ...data])).stderr).toContain(`already served at ${open.url}`);
  await stop(open);
  await expect.poll(() => answers(open.url)).toBe(false);

  const closed = await serve([...data, "--auth"], { env: { TZ: "Europe/Paris", OWNER_TOKEN: ownerToken } });
  expect((await fetch(`${closed.url}/api/settings`)).status).toBe(401);
  expect((await cli(closed, "settings")).stdout).toContain("Asia/Shanghai");
  // A refusal reaches a client that is still sending.
  const upload = await fetch(`${closed.url}/api/uploads`, { method: "POST", body: Buffer.alloc(20_000_000) });
  expect(upload.status).toBe(401);
  expect((await fetch(`${closed.url}/cdn-cgi/local/explorer/api/d1/database`)).status).toBe(401);
  for (const file of filesIn(folder, "**/*.json")) expect(readFileSync(file, "utf8")).not.toContain(ownerToken);
  closed.child.kill("SIGKILL");
  await expect.poll(() => answers(closed.url)).toBe(false);
});

test("a folder that was served by `wrangler dev` keeps its tickets, files and sessions", async () => {
  const data = scratchFolder();
  const before = await wranglerDev(join(data, "desk"));
  onTestFinished(before.stop);
  await mailIn(before, withFiles({}, "It drips.", { "receipt.txt": "Paid" }));
  const { client, call } = await connect(before.url);
  const [{ ticket_no }] = (await call("search_tickets", { query: "drips" })).tickets;
  const { sessionId } = client.transport;
  await before.stop();
  // Stores are named by their ids in wrangler.toml. With other ids, every existing folder would open empty.
  expect(filesIn(data, "desk/state/v3/d1/*/e7352547963de705*.sqlite")).toHaveLength(1);
  expect(filesIn(data, "desk/state/v3/r2/FILES")).toHaveLength(1);

  const { url } = await serve(["--data", data]);
  expect(await pingStatus(url, sessionId)).toBe(200);
  const after = await connect(url);
  const { attachments } = await after.call("get_ticket_detail", { ticket_no });
  expect(String(await after.read(attachments[0].uri))).toBe("Paid");
});

test("mail comes in and goes out, and other sites get neither data nor a way to send mail", async () => {
  const data = scratchFolder();
  const desk = await serve(["--data", data]);
  await cli(desk, "settings", "mail.sender=support@example.com");
  await mailIn(desk, mime());
  const { call } = await connect(desk.url);
  const [{ ticket_no }] = (await call("search_tickets", { query: "kettle" })).tickets;
  await call("reply_to_customer", { ticket_no, body: "A new lid is on its way." });
  const sent = () => filesIn(data, "desk/.wrangler/tmp/email/**/*.*").map((file) => readFileSync(file, "utf8"));
  await expect.poll(() => sent().join()).toContain("A new lid is on its way.");

  const mailUrl = `${desk.url}/cdn-cgi/local/email?from=li@example.com&to=support@example.com`;
  const fromPage = { method: "POST", body: mime(), headers: { origin: "https://other.example" } };
  expect((await fetch(mailUrl, fromPage)).status).toBe(403);
  const headers = { host: "other.example", "mf-original-url": `${desk.url}/api/settings` };
  for (const url of [mailUrl, `${desk.url}/api/settings`]) {
    const [response] = await once(get(url, { headers }), "response");
    expect(response.resume().statusCode).toBe(401);
  }
  expect(await call("get_ticket_statistics")).toMatchObject({ total: 1 });
});

test("ended sessions leave no files, even across a restart, and an idle one is kept", async () => {
  const data = scratchFolder();
  const sessionFiles = () => filesIn(data, "desk/state/v3/do/*-Session/!(metadata).sqlite");
  const endSession = async (url) => (await connect(url)).client.transport.terminateSession();
  const first = await serve(["--data", data]);
  const { client } = await connect(first.url);
  const { sessionId } = client.transport;
  await client.close();
  const idle = sessionFiles();
  await endSession(first.url);
  await stop(first);

  const { url } = await serve(["--data", data]);
  await endSession(url);
  expect(await pingStatus(url, crypto.randomUUID())).toBe(404);
  expect(sessionFiles()).toHaveLength(4);
  await expect.poll(sessionFiles, { timeout: 120_000 }).toEqual(idle);
  expect(await pingStatus(url, sessionId)).toBe(200);
});

test("the bundle is kept between starts, and a moved folder, a changed source or a new migration is noticed", async () => {
  const copy = scratchFolder();
  for (const name of ["bin", "drizzle", "src", "package.json", "tsconfig.json", "wrangler.toml"]) {
    cpSync(name, join(copy, name), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  const start = (data) => serve(["--data", join(copy, data)], { bin: join(copy, "bin/ticketdesk.js") });
  const health = async ({ url }) => (await (await fetch(`${url}/health`)).json()).status;
  const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
  await stop(await start("data"));

  edit(join(copy, "data/desk/bundle/local.js"), /status:"ok"/g, 'status:"kept"');
  const kept = await start("data");
  expect(await health(kept)).toBe("kept");
  await stop(kept);

  edit(join(copy, "src/interfaces/web/app.ts"), 'status: "ok"', 'status: "changed"');
  const changed = await start("data");
  expect(await health(changed)).toBe("changed");
  await stop(changed);

  renameSync(join(copy, "data"), join(copy, "moved"));
  const moved = await start("moved");
  expect(await health(moved)).toBe("changed");
  await stop(moved);

  appendFileSync(join(copy, "drizzle/9999_broken.sql"), "select * from no_such_table;");
  const broken = await runCli(["serve", "--port", "0", "--data", join(copy, "moved")], {
    bin: join(copy, "bin/ticketdesk.js"),
  });
  expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining("no_such_table") });
});

test("a taken port is named", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  const result = await runCli(["serve", "--port", String(port), "--data", scratchFolder()]);
  other.close();
  expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(`Port ${port} is taken`) });
});

test("--auth without a token does not start", async () => {
  const result = await runCli(["serve", "--auth", "--port", "0", "--data", scratchFolder()]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("OWNER_TOKEN") });
});
