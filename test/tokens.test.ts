import { expect, test } from "vitest";
import { openDesk, ownerToken } from "./support/desk.ts";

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

test("each request is logged by route, with an id and without its text", async () => {
  const desk = await openDesk({ transport: null });
  const response = await desk.fetch("/api/jobs/mei@example.com?q=13800138000");
  const request_id = response.headers.get("x-request-id");
  await expect.poll(() => desk.logs.find((line) => line.includes(request_id))).toBeDefined();
  const line = desk.logs.find((line) => line.includes(request_id));
  expect(JSON.parse(line)).toMatchObject({ route: "/api/jobs/:id", status: 404, caller: "owner" });
  expect(desk.logs.join()).not.toMatch(new RegExp(`mei@|13800138000|${ownerToken}`));
});
