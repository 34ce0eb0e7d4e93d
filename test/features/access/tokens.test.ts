import { expect, test } from "vitest";
import { openDesk, ownerToken } from "../../support/desk.ts";
import { ended } from "../../support/doctor.ts";
import { eventually } from "../../support/mail.ts";

const now = Date.parse("2026-12-01T00:00:00Z");
const day = 86_400_000;

test("a token is stored as a hash, and listed with its last use", async () => {
  const desk = await openDesk({ transport: null, now });
  const token = await desk.token("客服 1", ["write", "read"], { expires_in_days: 30 });
  await desk.setClock(now + day);
  await desk.fetch("/api/settings", { token });
  expect((await (await desk.fetch("/api/tokens")).json()).tokens).toMatchObject([
    {
      name: "客服 1",
      scopes: ["read", "write"],
      expires_at: "2026-12-31T00:00:00+00:00",
      last_used_at: "2026-12-02T00:00:00+00:00",
    },
  ]);
  const stored = [await desk.sql("select * from tokens"), await desk.sql("select * from changes"), desk.logs];
  expect(JSON.stringify(stored)).not.toContain(token.slice(3));
});

test.for([
  [{ name: "OWNER" }, /reserved/],
  [{ name: "Taken" }, /already named/],
  [{ name: "a\nb" }, /letters, digits/],
  [{ name: "bot", scopes: ["root"] }, /read, write, reply, admin/],
])("a token %j is refused", async ([json, message]) => {
  const desk = await openDesk({ transport: null });
  await desk.token("taken", ["read"]);
  expect((await (await desk.fetch("/api/tokens", { json })).json()).error.message).toMatch(message);
});

async function openStream(desk, token) {
  const reader = (await desk.fetch("/sse", { token })).body.getReader();
  await reader.read();
  return async () => {
    while (!(await reader.read()).done);
  };
}

test("revoking a token ends its sessions and streams, and frees its name for a new caller", async () => {
  const desk = await openDesk({ transport: null });
  const token = await desk.token("agent", ["read"]);
  const { client, call } = await desk.connect("session", { token });
  const streamEnd = await openStream(desk, token);
  await desk.fetch("/api/tokens/Agent", { method: "DELETE" });
  await streamEnd();
  await expect(call("get_ticket_statistics")).rejects.toThrow();
  const successor = await desk.token("agent", ["read"]);
  const headers = { "mcp-session-id": client.transport.sessionId };
  const json = { jsonrpc: "2.0", id: 1, method: "ping" };
  expect((await desk.fetch("/mcp", { token: successor, headers, json })).status).toBe(404);
});

test("a token revoked through another isolate stops working within seconds", async () => {
  const desk = await openDesk({ transport: null, now });
  const token = await desk.token("agent", ["read"]);
  await desk.fetch("/api/settings", { token });
  await desk.sql("update tokens set revoked_at = 1");
  await (await openStream(desk, token))();
  await desk.setClock(now + 5000);
  expect((await desk.fetch("/api/settings", { token })).status).toBe(401);
});

test("a token that expires loses its streams too", async () => {
  const desk = await openDesk({ transport: null, now });
  const token = await desk.token("temp", ["read"], { expires_in_days: 0.01 });
  const streamEnd = await openStream(desk, token);
  await desk.setClock(now + day / 100);
  await streamEnd();
  expect((await (await desk.fetch("/api/settings", { token })).json()).error.message).toContain("has expired");
});

const json = async (response: Promise<Response>) => (await response).json();

/** The links that a token is given for an export and a backup of its own, and for an export of the owner's. */
async function linksOf(desk, token: string) {
  const links = [];
  for (const [path, maker] of [
    ["/api/exports", token],
    ["/api/backups", token],
    ["/api/exports", ownerToken],
  ]) {
    const { job_id } = await json(desk.fetch(path, { token: maker, json: {} }));
    await ended(desk, job_id);
    links.push((await json(desk.fetch(`${path}/${job_id}`, { token }))).url);
  }
  return links;
}

const statusesOf = (links: string[]) => Promise.all(links.map(async (link) => (await fetch(link)).status));

/** Starts a job that makes no headway until the desk is healed. */
async function stalled(desk, token: string, path: string, body: object) {
  await desk.fail({ binding: "DB", matching: "update jobs set.* step =", times: Infinity });
  const { job_id } = await json(desk.fetch(path, { token, json: body }));
  await eventually(async () => expect(await desk.control("struck")).not.toEqual([]));
  return job_id;
}

const stopped = { status: "failed", error: expect.stringContaining("no longer valid") };

test.for([
  ["is revoked", (desk) => desk.fetch("/api/tokens/lead", { method: "DELETE" })],
  ["expires", (desk) => desk.setClock(now + day / 100)],
])("a token that %s takes its links and its running import with it", async ([, end]) => {
  const desk = await openDesk({ transport: null, now, tickets: [{ subject: "Kettle" }] });
  const token = await desk.token("lead", ["admin"], { expires_in_days: 0.01 });
  const links = await linksOf(desk, token);
  expect(await statusesOf(links)).toEqual([200, 200, 200]);
  const file = { token, method: "POST", body: "id,subject,status\n9,Late,open\n" };
  const job = await stalled(desk, token, "/api/imports", await json(desk.fetch("/api/uploads", file)));
  await end(desk);
  expect(await ended(desk, job)).toMatchObject(stopped);
  expect(await statusesOf(links)).toEqual([404, 404, 404]);
  expect(await statusesOf(links.map((link) => link.replace(/[^/]+(?=\.\w+$)/, "owner")))).toEqual([404, 404, 404]);
  const othersFile = await json(desk.fetch(`/api/exports/${links[2].split("/").at(-2)}`));
  expect(await statusesOf([othersFile.url])).toEqual([200]);
});

test("an erasure is finished even if its token is revoked", async () => {
  const desk = await openDesk({ transport: null, tickets: [{ customer_email: "mei@example.com" }] });
  const token = await desk.token("lead", ["admin"]);
  const job = await stalled(desk, token, "/api/erasures", { customers: ["mei@example.com"], confirm: true });
  await desk.fetch("/api/tokens/lead", { method: "DELETE" });
  await desk.heal();
  expect(await ended(desk, job)).toMatchObject({ status: "done" });
});

test("a replaced owner token takes its links, jobs and streams with it", async () => {
  const desk = await openDesk({ transport: null, now });
  const links = await linksOf(desk, ownerToken);
  const job = await stalled(desk, ownerToken, "/api/exports", {});
  const streamEnd = await openStream(desk, ownerToken);
  const token = `new-${ownerToken}`;
  await desk.deploy({ OWNER_TOKEN: token });
  await streamEnd();
  expect(await statusesOf(links)).toEqual([404, 404, 404]);
  await eventually(async () => expect(await json(desk.fetch(`/api/jobs/${job}`, { token }))).toMatchObject(stopped));
});

test("each request is logged by route, with an id and without its text", async () => {
  const desk = await openDesk({ transport: null });
  const response = await desk.fetch("/api/jobs/mei@example.com?q=13800138000");
  const request_id = response.headers.get("x-request-id");
  await expect.poll(() => desk.logs.find((line) => line.includes(request_id))).toBeDefined();
  const line = desk.logs.find((line) => line.includes(request_id));
  expect(JSON.parse(line)).toMatchObject({ route: "/api/jobs/:id", status: 404, caller: "owner" });
  expect(desk.logs.join()).not.toMatch(new RegExp(`mei@|13800138000|${ownerToken}`));
});
