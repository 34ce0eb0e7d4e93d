import { expect, test } from "vitest";
import { openDesk, ownerToken } from "../../support/desk.ts";
import { signedIn, visitor } from "../../support/pages.ts";
import { initialize } from "../mcp/wire.ts";

const tickets = [{ ticket_no: "T1", status: "open", subject: "Secret kettle" }];
const note = { intent: "note", body: "Hello" };
const messagesIn = (desk) => desk.sql("select kind from messages");

test("a stranger sees the home page, and is sent to sign in for any other", async () => {
  const desk = await openDesk({ transport: null, tickets });
  const stranger = visitor(desk);
  const home = await stranger.text("/");
  expect(home).toContain(`${desk.url}/mcp`);
  expect(home).not.toContain("Secret");
  for (const path of ["/tickets?tag=a", "/tickets/T1", "/docs", "/notes/a", "/import", "/import/1", "/settings"]) {
    expect((await stranger.send(path)).headers.get("location")).toBe(`/sign-in?next=${encodeURIComponent(path)}`);
  }
  expect((await stranger.post("/tickets/T1", note)).status).toBe(401);
  expect((await stranger.post("/sign-in", { token: "wrong" })).headers.has("set-cookie")).toBe(false);
});

test("signing in leads only to the desk's own pages, and guessing is limited", async () => {
  const desk = await openDesk({ transport: null });
  const stranger = visitor(desk);
  for (const next of ["//shop.example", "/\\shop.example", "/.//shop.example", "https://shop.example", "http://"]) {
    const { headers } = await stranger.post(`/sign-in?next=${encodeURIComponent(next)}`, { token: ownerToken });
    expect(new URL(headers.get("location"), desk.url).origin).toBe(desk.url);
  }
  const guesses = await Promise.all(Array.from({ length: 125 }, () => stranger.post("/sign-in", { token: "wrong" })));
  expect(new Set(guesses.map(({ status }) => status))).toEqual(new Set([400, 429]));
});

test("over https the cookie is bound to the host, and hidden from scripts", async () => {
  const desk = await openDesk({ transport: null });
  const init = { method: "POST", body: `token=${ownerToken}`, redirect: "manual" };
  const signInAt = (origin) =>
    desk.miniflare.dispatchFetch(`${origin}/sign-in`, { ...init, headers: { "sec-fetch-site": "same-origin" } });
  expect((await signInAt("https://desk.example")).headers.get("set-cookie")).toMatch(
    /^__Host-ticketdesk=[\w-]{43}; Max-Age=1209600; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
  );
  expect((await signInAt("http://desk.example")).status).toBe(400);
});

test("the cookie opens no MCP endpoint, and is no token", async () => {
  const desk = await openDesk({ transport: null });
  const owner = await signedIn(desk);
  for (const path of ["/mcp", "/%6dcp", "/sse/message"]) {
    expect([path, (await owner.send(path, { json: initialize })).status]).toEqual([path, 401]);
  }
  expect((await owner.send("/sse")).status).toBe(401);
  expect((await desk.fetch("/api/settings", { token: owner.cookie.split("=")[1] })).status).toBe(401);
});

test.for([{}, { LOCAL_NO_AUTH: "1" }])("no other site's page can send a form: %j", async (vars) => {
  const desk = await openDesk({ transport: null, tickets, vars });
  const owner = await signedIn(desk);
  const others = [
    { origin: "https://shop.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { origin: "" },
    { "sec-fetch-site": "same-site" },
  ];
  const paths = ["/tickets/T1", "/settings", "/import", "/import/1", "/sign-in", "/sign-out"];
  for (const path of vars.LOCAL_NO_AUTH ? paths : [...paths, "/api/uploads"]) {
    for (const headers of others) expect([path, (await owner.post(path, note, headers)).status]).toEqual([path, 403]);
  }
  expect(await messagesIn(desk)).toEqual([]);
  expect((await owner.post("/tickets/T1", note)).status).toBe(303);
});

test("a browser has its token's scopes", async () => {
  const desk = await openDesk({ transport: null, tickets });
  const writer = await signedIn(desk, await desk.token("mei", ["read", "write"]));
  const page = await writer.text("/tickets/T1");
  expect(["note", "edit", "reply"].map((intent) => page.includes(`name="intent" value="${intent}"`))).toEqual([
    true,
    true,
    false,
  ]);
  expect((await writer.post("/tickets/T1", { intent: "reply", body: "Hello" })).status).toBe(403);
  expect((await writer.post("/settings", { intent: "token", name: "boss", scope: "admin" })).status).toBe(403);
  for (const path of ["/settings", "/import", "/import/1"]) expect((await writer.send(path)).status).toBe(403);
  await writer.post("/tickets/T1", note);
  expect(await desk.sql("select kind, author from messages")).toEqual([{ kind: "note", author: "mei" }]);
});

test("a sign-in ends on signing out, with its token, and after two weeks", async () => {
  const desk = await openDesk({ transport: null, now: "2027-01-01T00:00:00Z" });
  const [leaving, staying] = [await signedIn(desk), await signedIn(desk)];
  const revoked = await signedIn(desk, await desk.token("mei", ["read"]));
  const statuses = () =>
    Promise.all([leaving, revoked, staying].map(async (each) => (await each.send("/tickets")).status));
  expect(await statuses()).toEqual([200, 200, 200]);
  await leaving.post("/sign-out", {});
  await staying.post("/settings", { intent: "revoke", name: "mei" });
  expect(await statuses()).toEqual([303, 303, 200]);
  await desk.setClock("2027-01-15T00:00:01Z");
  expect(await statuses()).toEqual([303, 303, 303]);
});

test("a public demo's visitors only read, and a local desk asks for no token", async () => {
  const demo = await openDesk({ transport: null, tickets, vars: { PUBLIC_READ: "true" } });
  await demo.sql("update desk set demo = 1");
  const page = await visitor(demo).text("/tickets/T1");
  expect([page.includes("Secret kettle"), page.includes("<form")]).toEqual([true, false]);
  expect((await visitor(demo).post("/tickets/T1", note)).status).toBe(403);
  await demo.close();

  const local = await openDesk({ transport: null, vars: { LOCAL_NO_AUTH: "1" } });
  expect((await visitor(local).send("/sign-in")).headers.get("location")).toBe(`${local.url}/tickets`);
  expect(await visitor(local).text("/")).toContain("No tickets yet");
});
