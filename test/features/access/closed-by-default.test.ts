import { request } from "node:http";
import { expect, test } from "vitest";
import { initialize } from "../../interfaces/mcp/wire.ts";
import { openDesk, ownerToken } from "../../support/desk.ts";

const closed = ["/mcp", "/sse", "/sse/message", "/api/settings", "/api/events", "/api/jobs/1", "/api/not-a-route"];

/** `fetch` does not let the Host header be set. */
const statusUnder = (desk, host) =>
  new Promise((resolve) => {
    request(`${desk.url}/api/settings`, { headers: { host } }, (response) =>
      resolve(response.resume().statusCode),
    ).end();
  });

test("nothing but the health check answers without the token", async () => {
  const desk = await openDesk({ transport: null });
  for (const token of [null, "wrong", ownerToken.slice(0, -1), `${ownerToken}0`, ownerToken.toUpperCase()]) {
    for (const path of closed) {
      const response = await desk.fetch(path, { token });
      expect([path, response.status]).toEqual([path, 401]);
      expect(response.headers.get("www-authenticate")).toMatch(/^Bearer/);
    }
  }
  expect(await (await desk.fetch("/health", { token: null })).json()).toEqual({ status: "ok" });
  expect((await desk.fetch("/api/settings")).status).toBe(200);
  expect((await desk.fetch("/api/not-a-route")).status).toBe(404);
});

test.for([null, "", " "])("a desk whose owner token is %j says how to set one", async (OWNER_TOKEN) => {
  const desk = await openDesk({ transport: null, vars: { OWNER_TOKEN } });
  const response = await desk.fetch("/mcp", { json: initialize, headers: { authorization: "Bearer " } });
  expect(response.status).toBe(401);
  expect((await response.json()).error.message).toContain("wrangler secret put OWNER_TOKEN");
});

test("without sign-in, only loopback hosts and origins are answered", async () => {
  const desk = await openDesk({ transport: null, vars: { LOCAL_NO_AUTH: "1" } });
  const from = async (origin) =>
    (await desk.fetch("/mcp", { token: null, json: initialize, headers: { origin } })).status;
  const origins = ["http://localhost:6274", "https://shop.example", "http://localhost.example", "null"];
  expect(await Promise.all(origins.map(from))).toEqual([200, 403, 403, 403]);
  const hosts = ["localhost:8787", "desk.example", "127.0.0.1.example"];
  expect(await Promise.all(hosts.map((host) => statusUnder(desk, host)))).toEqual([200, 401, 401]);
});

test("a client in a browser may send its token, and see the session's id", async () => {
  const desk = await openDesk({ transport: null });
  const origin = "https://client.example";
  const headers = { origin, "access-control-request-headers": "authorization" };
  const preflight = await desk.fetch("/mcp", { method: "OPTIONS", token: null, headers });
  expect(preflight.headers.get("access-control-allow-headers")).toBe("authorization");
  const opened = await desk.fetch("/mcp", { json: initialize, headers: { origin } });
  expect(opened.headers.get("access-control-expose-headers")).toContain("Mcp-Session-Id");
});

test("the HTTP API names what is wrong with a body", async () => {
  const desk = await openDesk({ transport: null });
  const patch = async (init) => (await (await desk.fetch("/api/settings", { method: "PATCH", ...init })).json()).error;
  expect(await patch({ body: "language=zh" })).toMatchObject({
    code: "invalid",
    message: expect.stringMatching(/Content-Type/),
  });
  expect(await patch({ json: { language: "fr" } })).toMatchObject({
    code: "invalid",
    message: expect.stringMatching(/^language/),
  });
  expect(await patch({ json: { shop_name: "x".repeat(2_000_000) } })).toMatchObject({ code: "too_large" });
});

test("a database that was never migrated says how to migrate it", async () => {
  const desk = await openDesk({ transport: null });
  await desk.sql("drop table changes");
  const response = await desk.fetch("/mcp", { json: initialize });
  expect(response.status).toBe(503);
  expect((await response.json()).error.message).toContain("wrangler d1 migrations apply");
});

test("a desk with a short owner token is closed at a public address", async () => {
  const desk = await openDesk({ transport: null, vars: { OWNER_TOKEN: "password" } });
  expect(await statusUnder(desk, "desk.example")).toBe(403);
  expect(await statusUnder(desk, "localhost")).toBe(401);
});
