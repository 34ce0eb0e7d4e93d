import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";
import { eventsOf, handle, openSession } from "./wire.ts";

const tickets = [
  { ticket_no: "T1", status: "open" },
  { ticket_no: "退货 2", status: "open" },
  { ticket_no: "T3", status: "closed" },
];

async function openLiveDesk(options?) {
  const desk = await openDesk({ transport: "sessionless", tickets, vars: { TEST_FIXTURES: "1" }, ...options });
  const edit = (ticket_no, facts = { assignee: crypto.randomUUID() }) =>
    desk.call("test_edit", { ticket_nos: [ticket_no], facts });
  return Object.assign(desk, { edit });
}

/** Gives the list that the URIs which the client hears of are added to. */
async function subscribe(desk, transport, uris) {
  const { client } = await desk.connect(transport);
  const heard = [];
  await handle(client, transport, "notifications/resources/updated", ({ params }) => void heard.push(params.uri));
  if (transport === "sessionless") await client.listen({ resourceSubscriptions: uris, resourcesListChanged: true });
  else for (const uri of uris) await client.subscribeResource({ uri });
  return Object.defineProperty(heard, "client", { value: client });
}

const hears = (heard, ...uris) => expect.poll(() => heard.toSorted()).toEqual(uris.toSorted());

describe.for(transports)("%s", (transport) => {
  test("hears of what a write touched, as it spelt it, and of nothing else", async () => {
    const desk = await openLiveDesk();
    const encoded = `tickets://id/${encodeURIComponent("退货 2")}`;
    const uris = ["tickets://T1", encoded, "tickets://list", "tickets://open", "tickets://new", "config://app"];
    const heard = await subscribe(desk, transport, uris);
    const steps = [
      [() => desk.edit("T3"), "tickets://list"],
      [() => desk.edit("退货 2", { status: "closed" }), encoded, "tickets://list", "tickets://open"],
      [() => desk.seed([{ ticket_no: "new", status: "closed" }]), "tickets://new", "tickets://list"],
      [() => desk.fetch("/api/settings", { method: "PATCH", json: { shop_name: "茶铺" } }), "config://app"],
    ];
    for (const [write, ...touched] of steps) {
      await write();
      await hears(heard, ...touched);
      heard.length = 0;
    }
  });

  test("hears on after the objects are evicted, and after they are reset", async () => {
    const desk = await openLiveDesk();
    const heard = await subscribe(desk, transport, ["tickets://T1"]);
    for (const upset of [() => {}, () => desk.evict(), () => desk.abortObjects()]) {
      await upset();
      await desk.edit("T1");
      await hears(heard, "tickets://T1");
      heard.length = 0;
    }
  });

  test("hears that the list changed when a document comes, and not when it is revised", async () => {
    const desk = await openLiveDesk();
    const heard = await subscribe(desk, transport, ["docs://policies", "docs://policies/退货 规则", "docs://products"]);
    await handle(heard.client, transport, "notifications/resources/list_changed", () => void heard.push("list"));
    for (const [content, ...also] of [["七天", "list"], ["十四天"]]) {
      await desk.call("save_document", { uri: `docs://policies/${encodeURIComponent("退货 规则")}`, content });
      await hears(heard, "docs://policies", "docs://policies/退货 规则", ...also);
      heard.length = 0;
    }
  });

  test("is refused a URI that the desk does not have, and more than 100", async () => {
    const desk = await openLiveDesk();
    await expect(subscribe(desk, transport, ["ticket://T1"])).rejects.toThrow(/No resource/);
    const many = Array.from({ length: 101 }, (_, number) => `tickets://${number}`);
    await expect(subscribe(desk, transport, many)).rejects.toThrow(/at most 100 subscriptions/);
  });
});

test("the longest subscriptions that are allowed fit the hub", async () => {
  const desk = await openLiveDesk();
  const numbers = Array.from({ length: 100 }, (_, number) => `${number}`.padEnd(53, "长"));
  const uris = numbers.map((number) => `tickets://${number}`);
  const heard = await subscribe(desk, "sessionless", uris);
  await desk.seed([{ ticket_no: numbers[99] }]);
  await hears(heard, uris[99]);
});

test("hears no more after unsubscribing", async () => {
  const desk = await openLiveDesk();
  const heard = await subscribe(desk, "session", ["tickets://T1", "tickets://T3"]);
  await heard.client.unsubscribeResource({ uri: "tickets://T1" });
  await desk.edit("T1");
  await desk.edit("T3");
  await hears(heard, "tickets://T3");
});

test("a write of thousands of tickets is one notification for each URI", async () => {
  const desk = await openLiveDesk();
  const heard = await subscribe(desk, "session", ["tickets://list", "tickets://B7", "tickets://T1"]);
  await desk.seed(Array.from({ length: 2000 }, (_, number) => ({ ticket_no: `B${number}` })));
  await expect.poll(() => heard).toContain("tickets://B7");
  expect(new Set(heard)).toEqual(new Set(["tickets://list", "tickets://B7"]));
});

test("a long run of writes is told to its end, within an invocation's limits", async () => {
  const desk = await openLiveDesk();
  const stream = eventsOf(await desk.fetch("/api/events?uri=tickets://T1"));
  const changes = [];
  while (stream.events.length < 20) {
    changes.push((await desk.edit("T1")).value);
    await setTimeout(50);
  }
  await expect.poll(() => stream.events.at(-1).id).toBe(`${changes.at(-1)}`);
  expect(new Set(stream.events.map(({ id }) => id)).size).toBe(stream.events.length);
});

test("a session that reconnects is told, once each, of what it missed", async () => {
  const desk = await openLiveDesk();
  const session = await openSession(desk);
  for (const uri of ["tickets://T1", "tickets://T3", "tickets://退货 2"])
    await session.ask("resources/subscribe", { uri });
  const urisOf = ({ events }) => events.map(({ data }) => JSON.parse(data).params.uri);
  const first = eventsOf(await session.send());
  await desk.edit("T1");
  await expect.poll(() => urisOf(first)).toEqual(["tickets://T1"]);
  await first.close();
  for (const ticket of ["T3", "T3", "退货 2", "T3"]) await desk.edit(ticket);
  await desk.restart();
  const second = eventsOf(await session.send({ headers: { "last-event-id": first.events[0].id } }));
  await expect.poll(() => urisOf(second)).toEqual(["tickets://T3", "tickets://退货 2"]);
});

test.for([
  ["the nudge is lost", { binding: "HUB", matching: "nudge" }],
  ["the hub cannot read the log", { binding: "DB", matching: "came_or_went" }],
])("a change is told later when %s", async ([, fault]) => {
  const start = Date.now();
  const desk = await openLiveDesk({ now: start });
  const heard = await subscribe(desk, "sessionless", ["tickets://T1", "tickets://T3"]);
  await desk.edit("T3");
  await hears(heard, "tickets://T3");
  await desk.fail(fault);
  await desk.edit("T1");
  await expect.poll(() => desk.logs.join()).toContain("The service is unavailable");
  await desk.setClock(start + 61_000);
  await hears(heard, "tickets://T3", "tickets://T1");
});

test("a page hears of changes as server-sent events, until its token is revoked", async () => {
  const desk = await openLiveDesk();
  const token = await desk.token("page", ["read"]);
  const stream = eventsOf(await desk.fetch("/api/events?uri=tickets://open&uri=config://app", { token }));
  const { value: change } = await desk.edit("T1");
  await expect
    .poll(() => stream.events)
    .toMatchObject([{ event: "ready" }, { event: "message", id: `${change}`, data: '{"uri":"tickets://open"}' }]);
  await desk.fetch("/api/tokens/page", { method: "DELETE" });
  await expect.poll(() => stream.ended).toBe(true);
});
