import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { openDesk, ownerToken } from "../../support/desk.ts";
import { eventually, mailsOut, receiverOn, sending } from "../../support/mail.ts";

const create = (desk, subject = "Kettle") => desk.call("create_ticket", { subject, customer_email: "li@example.com" });
const statusOf =
  (status, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end();
const tried = (desk, count) =>
  eventually(async () => expect(await desk.sql("select id from outbox where attempts > 0")).toHaveLength(count));

test("posts signed events for tickets and documents, as each webhook asks", async () => {
  const desk = await openDesk({ now: Date.now() });
  const all = await receiverOn(desk);
  const some = await receiverOn(desk, { events: ["document.deleted"] });
  const { change_id } = await create(desk);
  await desk.call("update_tickets", { ticket_nos: ["TD-1"], priority: "high", assignee: "Wu" });
  const saved = await desk.call("save_document", { uri: "docs://policies/returns", content: "30 days" });
  await desk.call("undo_change", { change_id: saved.change_id });
  await desk.fetch("/api/settings", { method: "PATCH", json: { shop_name: "Other" } });

  expect(await all.heard(4)).toMatchObject([
    { type: "ticket.created", sequence: change_id, data: { ticket_no: "TD-1", actor: "owner", status: "open" } },
    { type: "ticket.updated", sequence: change_id + 1, data: { priority: "high", changed: ["priority", "assignee"] } },
    { type: "document.saved", sequence: saved.change_id, data: { uri: "docs://policies/returns", version: 1 } },
    { type: "document.deleted", data: { action: "undo" } },
  ]);
  expect(await some.heard(1)).toMatchObject([{ type: "document.deleted" }]);
  const [{ body, headers }] = all.requests;
  expect(() => new Webhook(some.secret).verify(body, headers)).toThrow("No matching signature");
});

test("a bulk update tells of each ticket, and an import of none", async () => {
  const desk = await openDesk({ settings: sending });
  const receiver = await receiverOn(desk);
  const rows = Array.from({ length: 45 }, (_, n) => `A-${n},Kettle,li@example.com,open`);
  await desk.call("import_tickets", { text: ["ticket_no,subject,customer_email,status", ...rows].join("\n") });
  await desk.jobsDone();
  expect(await desk.sql("select * from outbox")).toEqual([]);
  const update = { matching: { status: "open" }, status: "resolved" };
  await desk.call("update_tickets", { ...update, confirm: (await desk.call("update_tickets", update)).confirm });
  expect(new Set((await receiver.heard(45)).map(({ data }) => data.ticket_no)).size).toBe(45);
  await mailsOut(desk, 0);
});

test("with the receiver down and the server restarted, every delivery arrives under its first id", async () => {
  const desk = await openDesk({ settings: sending, transport: "sessionless" });
  const receiver = await receiverOn(desk);
  receiver.answer = (response) => response.destroy();
  await create(desk);
  await receiver.heard(1);
  await receiver.stop();
  await desk.fail({ binding: "EMAIL", times: Infinity });
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "Sorry!" });
  await tried(desk, 3);
  expect(await desk.read("status://health")).toMatchObject({ status: "degraded", deliveries: { retrying: 3 } });

  await desk.restart();
  receiver.answer = statusOf(204);
  await receiver.start();
  const [first, again, next] = await receiver.heard(3);
  expect([again, next.data.action]).toEqual([first, "reply"]);
  expect(receiver.requests.filter(({ id }) => id === receiver.requests[0].id)).toHaveLength(2);
  await mailsOut(desk, 1);
  await eventually(async () => expect((await desk.read("status://health")).status).toBe("ok"));
});

test("a delivery whose outbox worker was never woken is found later", async () => {
  const now = Date.now() - 240_000;
  const desk = await openDesk({ now });
  const receiver = await receiverOn(desk);
  await desk.setClock(now);
  await desk.fail({ binding: "OUTBOX_WORKERS", times: Infinity });
  await create(desk);
  await eventually(() => expect(desk.logs.join()).toContain("dispatch_failed"));
  expect((await desk.read("status://health")).deliveries.waiting).toBe(1);
  await desk.setClock(now + 300_000);
  await receiver.heard(1);
});

test("a receiver that never answers holds up no write, no mail and no other webhook", async () => {
  const desk = await openDesk({ settings: sending });
  const [dead, live] = [await receiverOn(desk), await receiverOn(desk)];
  dead.answer = () => {};
  await create(desk);
  await dead.heard(1);
  for (let n = 0; n < 8; n++) await create(desk, `Kettle ${n}`);
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "Sorry!" });
  await live.heard(10);
  await mailsOut(desk, 1);
  expect(await desk.sql("select distinct state, attempts from outbox where lane = ?", dead.id)).toEqual([
    { state: "queued", attempts: 0 },
  ]);
});

test("follows no redirect, stops at 410, and starts again when told to", async () => {
  const desk = await openDesk({ now: Date.now() });
  const receiver = await receiverOn(desk);
  receiver.answer = statusOf(307, { location: "/elsewhere" });
  await create(desk);
  await tried(desk, 1);
  receiver.answer = statusOf(410);
  await create(desk, "Other");
  await tried(desk, 2);
  expect(receiver.requests.map(({ path }) => path)).toEqual(["/hook", "/hook"]);
  expect((await desk.call("get_ticket_detail", { ticket_no: "TD-1" })).deliveries).toMatchObject([
    { to: receiver.id, state: "queued", error: "The receiver answered 307, and redirects are not followed." },
  ]);
  expect((await cli(desk, "webhook", "list")).stdout).toMatch(/\/hook +1 +1 +The receiver answered 410/);

  receiver.answer = statusOf(200);
  expect((await cli(desk, "webhook", "retry", receiver.id)).stdout).toBe("Deliveries queued: 2.\n");
  await receiver.heard(4);
  expect(new Set(receiver.requests.map(({ id }) => id)).size).toBe(2);
  await eventually(async () => expect(await desk.sql("select 1 from outbox where state = 'sent'")).toHaveLength(2));
  await desk.setClock(Date.now() + 31 * 86_400_000);
  expect(await desk.sql("select * from outbox")).toEqual([]);
});

test("the command adds and removes a webhook, and shows its secret once", async () => {
  const desk = await openDesk();
  const receiver = await receiverOn(desk);
  const added = await cli(desk, "webhook", "add", `${receiver.url}2`, "--events", "ticket.created", "--json");
  const { id, secret, events } = JSON.parse(added.stdout);
  expect([secret, events]).toEqual([expect.stringMatching(/^whsec_/), ["ticket.created"]]);
  const shown = [await (await desk.fetch("/api/webhooks")).json(), await desk.sql("select * from changes")];
  expect(JSON.stringify(shown)).not.toContain("whsec_");
  expect((await cli(desk, "webhook", "remove", id)).code).toBe(0);
  await create(desk);
  expect(await desk.sql("select lane from outbox")).toEqual([{ lane: receiver.id }]);

  expect((await desk.fetch("/api/webhooks", { json: { url: receiver.url } })).status).toBe(409);
  expect((await desk.fetch(`/api/webhooks/${id}`, { method: "DELETE" })).status).toBe(404);
  const token = await desk.token("agent", ["read", "write", "reply"]);
  const own = `/api/webhooks/${receiver.id}`;
  for (const [path, init] of [
    ["/api/webhooks", {}],
    ["/api/webhooks", { json: { url: `${receiver.url}3` } }],
    [own, { method: "DELETE" }],
    [`${own}/retry`, { method: "POST" }],
  ]) {
    expect((await desk.fetch(path, { ...init, token })).status).toBe(403);
  }
});

// Adding a webhook makes no request, and nothing changes on these desks, so none of these addresses is ever called.
test("a deployed desk takes only public https addresses, and a preview none", async () => {
  const add = (desk, url) =>
    desk.miniflare.dispatchFetch("https://desk.example/api/webhooks", {
      method: "POST",
      headers: { authorization: `Bearer ${ownerToken}`, "content-type": "application/json" },
      body: JSON.stringify({ url }),
    });
  const desk = await openDesk({ transport: null });
  const hosts = ["localhost", "LOCALHOST.", "a.localhost", "127.0.0.1", "2130706433", "0x7f.1", "[::1]", "192.0.2.1"];
  const others = ["http://shop.example/", "https://me:pw@shop.example/", "ftp://shop.example/", "shop.example"];
  for (const url of [
    ...[...hosts, "printer", "db.internal", "nas.local"].map((host) => `https://${host}/`),
    ...others,
  ]) {
    expect([url, (await add(desk, url)).status]).toEqual([url, 400]);
  }
  expect((await add(desk, "https://shop.example/hooks")).status).toBe(201);
  const preview = await openDesk({ transport: null, vars: { PREVIEW: "1" } });
  expect(await (await add(preview, "https://shop.example/hooks")).text()).toContain("a preview sends nothing");
});

test("a webhook adds no round trip to a write, and a desk without one calls no outbox worker", async () => {
  const tickets = ["T0", "T1", "T2"].map((ticket_no) => ({ ticket_no, status: "open" }));
  const desk = await openDesk({ tickets, transport: "sessionless" });
  const resolve = (number) =>
    desk.measure(() => desk.call("update_tickets", { ticket_nos: [number], status: "resolved" }));
  await desk.fail({ binding: "OUTBOX_WORKERS", times: Infinity });
  await resolve("T0");
  const without = await resolve("T1");
  await desk.call("reply_to_customer", { ticket_no: "T1", body: "Done." });
  expect(desk.logs.join()).not.toContain("The service is unavailable");
  await receiverOn(desk);
  await desk.read("config://app");
  expect(await resolve("T2")).toMatchObject({ batches: without.batches, statements: without.statements + 1 });
});
