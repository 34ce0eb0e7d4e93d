import { expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";
import { eventsOf, initialize, openSession, rpc } from "./wire.ts";

const hour = 3_600_000;
const ping = { json: rpc("ping") };

async function storedFor(desk, name) {
  const storage = await desk.miniflare.unsafeGetDurableObjectStorage("ticketdesk", "Session", { name });
  return storage.exec("select name from sqlite_schema where name not like '__miniflare%'");
}

test("a session survives eviction, a deploy and a restart", async () => {
  const desk = await openDesk({ transport: null, tickets: [{ ticket_no: "T1" }] });
  const session = await openSession(desk);
  for (const upset of ["evict", "abortObjects", "restart"]) {
    await desk[upset]();
    const { result } = await session.ask("tools/call", { name: "get_ticket_detail", arguments: { ticket_no: "T1" } });
    expect(result.structuredContent.ticket_no).toBe("T1");
  }
});

test.for(transports)("%s: a client goes on after an eviction", async (transport) => {
  const desk = await openDesk({ transport });
  await desk.evict();
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 0 });
});

test("DELETE ends a session and its stream", async () => {
  const session = await openSession(await openDesk({ transport: null }));
  const stream = eventsOf(await session.send());
  expect((await session.send({ method: "DELETE" })).status).toBe(204);
  await expect.poll(() => stream.ended).toBe(true);
  for (const init of [ping, {}, { method: "DELETE" }]) expect((await session.send(init)).status).toBe(404);
});

test("a session expires a day after its last use, unless its stream is open", async () => {
  const start = Date.now();
  const desk = await openDesk({ transport: null, now: start });
  const [idle, used, listening] = await Promise.all([1, 2, 3].map(() => openSession(desk)));
  eventsOf(await listening.send());
  await desk.setClock(start + 20 * hour);
  await used.send(ping);
  await desk.setClock(start + 25 * hour);
  const statuses = await Promise.all([idle, used, listening].map(async ({ send }) => (await send(ping)).status));
  expect(statuses).toEqual([404, 200, 200]);
  expect(await storedFor(desk, idle.id)).toEqual([]);
  expect(await storedFor(desk, used.id)).not.toEqual([]);
});

test("an unknown session is a 404 and stores nothing", async () => {
  const desk = await openDesk({ transport: null });
  const unknown = crypto.randomUUID();
  for (const id of [unknown, "nonsense"]) {
    for (const init of [ping, {}, { method: "DELETE" }, ping]) {
      const response = await desk.fetch("/mcp", { ...init, headers: { "mcp-session-id": id } });
      expect(response.status).toBe(404);
      expect((await response.json()).error.message).toMatch(/Initialize a new one/);
    }
    expect((await desk.fetch(`/sse/message?sessionId=${id}`, ping)).status).toBe(404);
  }
  expect(await storedFor(desk, unknown)).toEqual([]);
});

test("a session is unknown to any caller but the one who opened it", async () => {
  const desk = await openDesk({ transport: null });
  const { id, send } = await openSession(desk);
  const object = (await desk.bindings()).SESSIONS.getByName(id);
  const caller = { id: "other", name: "other", scopes: ["admin"] };
  const posted = await object.post({ kind: "streamable", caller, origin: "", streams: true, body: rpc("ping") });
  expect(await posted.refused).toBe("unknown");
  expect(await object.end(caller.id)).toBe(false);
  expect((await send(ping)).status).toBe(200);
});

test("an HTTP+SSE session ends with its stream", async () => {
  const desk = await openDesk({ transport: null });
  const stream = eventsOf(await desk.fetch("/sse"));
  await expect.poll(() => stream.events[0]?.event).toBe("endpoint");
  const post = async (json) => (await desk.fetch(stream.events[0].data, { json })).status;
  expect(await post(initialize)).toBe(202);
  expect(await post(initialize)).toBe(400);
  await stream.close();
  await expect.poll(() => post(rpc("ping"))).toBe(404);
});

test("a client that stops reading its stream is dropped, and others are served", async () => {
  const desk = await openDesk({ vars: { TEST_FIXTURES: "1" } });
  const reader = (await desk.fetch("/sse")).body.getReader();
  const [endpoint] = Buffer.from((await reader.read()).value)
    .toString()
    .match(/\/sse\/message\S+/);
  const json = rpc("tools/call", { name: "test_long", arguments: { length: 140_000 } });
  let calls = 0;
  while (calls < 400 && (await desk.fetch(endpoint, { json })).status === 202) calls++;
  expect(calls).toBeLessThan(400);
  expect(await desk.call("test_simple_text")).toEqual({ value: "Plain text." });
  await reader.cancel();
});

test("answers in JSON whatever the Accept header, and answers a batch", async () => {
  const { send } = await openSession(await openDesk({ transport: null }));
  for (const accept of ["application/json", "*/*", "text/event-stream", "application/json, text/event-stream"]) {
    expect(await (await send({ ...ping, headers: { accept } })).json()).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
  }
  const batch = await send({ json: [rpc("ping"), rpc("ping", {}, 2)] });
  expect((await batch.json()).map(({ id }) => id)).toEqual([1, 2]);
});

test("refuses a bad message in the protocol's terms", async () => {
  const desk = await openDesk({ transport: null });
  const { send, ask } = await openSession(desk);
  const raw = (body) => ({ method: "POST", body, headers: { "content-type": "application/json" } });
  const cases = [
    [raw("{"), 400, -32700],
    [raw(""), 400, -32700],
    [{ json: null }, 400, -32600],
    [{ json: { id: 1, method: "ping" } }, 400, -32600],
    [{ json: [] }, 400, -32600],
    [{ json: [rpc("ping"), rpc("ping")] }, 400, -32600],
    [{ json: rpc("initialize", {}) }, 400, -32600],
    [{ ...raw("{}"), headers: { "content-type": "text/plain" } }, 400, -32600],
    [{ ...ping, headers: { "mcp-protocol-version": "1999-01-01" } }, 400, -32600],
    [raw(`${"[".repeat(100_000)}${"]".repeat(100_000)}`), 400, -32600],
    [{ json: rpc("ping", { padding: "x".repeat(5_000_000) }) }, 413, -32000],
  ];
  for (const [init, status, code] of cases) {
    const response = await send(init);
    expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
  }
  expect((await ask("tickets/list")).error.code).toBe(-32601);
  expect((await ask("resources/read", {})).error.code).toBe(-32602);
  expect((await (await desk.fetch("/mcp", ping)).json()).error.message).toMatch(/Send `initialize` first/);
});
