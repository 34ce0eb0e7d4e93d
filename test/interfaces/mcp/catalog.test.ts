import { describe, expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";
import { png } from "./catalog.ts";

const numbers = ["T1", "list", "退货 1/2", "50%"];
const tickets = numbers.map((ticket_no) => ({ ticket_no, subject: "水壶漏水", status: "open" }));
const desk = await openDesk({ tickets, vars: { TEST_FIXTURES: "1" } });

describe.for(transports)("%s", async (transport) => {
  const { client, call, read, prompt } = await desk.connect(transport);

  test("gives the same value as structured content and as compact text", async () => {
    const { content, structuredContent } = await client.callTool({
      name: "get_ticket_detail",
      arguments: { ticket_no: "T1" },
    });
    expect(structuredContent).toMatchObject({ ticket_no: "T1", subject: "水壶漏水" });
    expect(content).toEqual([{ type: "text", text: JSON.stringify(structuredContent) }]);
  });

  test("reads JSON and blobs, and gets prompts", async () => {
    expect(client.getInstructions()).toBeTruthy();
    expect(await read("tickets://open")).toMatchObject({ total: numbers.length });
    const uri = "test://static-binary";
    expect((await client.readResource({ uri })).contents).toEqual([{ uri, mimeType: "image/png", blob: png }]);
    expect(await prompt("test_prompt_with_embedded_resource", { resourceUri: "tickets://T1" })).toContain("水壶漏水");
  });

  test("says what would work in place of an unknown name", async () => {
    await expect(call("get_tickets")).rejects.toThrow(/No tool "get_tickets".*get_ticket_detail/);
    await expect(read("ticket://T1")).rejects.toThrow(/No resource.*tickets:\/\/\{ticket_no\}/);
    await expect(prompt("triage")).rejects.toThrow(/No prompt "triage".*analyze_priority_tickets/);
  });

  test("keeps a database's error from the client", async () => {
    await desk.fail({ binding: "DB", matching: "from tickets", times: 2, message: "SQLITE_ERROR: select secret" });
    for (const asked of [() => call("get_ticket_detail", { ticket_no: "T1" }), () => read("tickets://T1")]) {
      const { message } = await asked().catch((error) => error);
      expect(message).toMatch(/reference \w{8}/);
      expect(message).not.toMatch(/SQLITE|secret/);
    }
  });
});

test.for([
  [
    { count: " 3", flag: "True", list: '["a", 7]', inner: '{"score": "4.5"}' },
    { count: 3, flag: true, list: ["a", "7"], inner: { score: 4.5 } },
  ],
  [
    { text: 1001, list: "a, b" },
    { text: "1001", list: ["a, b"] },
  ],
  [{ text: "[1]" }, { text: "[1]" }],
  [{ text: "", count: null, flag: "", list: null, inner: { score: "" } }, { inner: {} }],
  [{ clearable: null }, { clearable: null }],
  [{ clearable: "" }, { clearable: "" }],
])("takes %j as a host meant it", async ([sent, value]) => {
  expect(await desk.call("test_echo", sent)).toEqual({ value });
});

test.for([
  [{ txet: "a" }, /No argument "txet". The arguments are: text, count/],
  [{ inner: { scroe: 1 } }, /No argument "inner.scroe"/],
  [{ constructor: 1 }, /No argument "constructor"/],
  [{ count: "three" }, /^count: .*expected number/],
  [{ text: 2 ** 60 }, /^text: .*expected string/],
])("names what is wrong with %j", async ([sent, message]) => {
  await expect(desk.call("test_echo", sent)).rejects.toThrow(message);
});

test("refuses to send a result that no host would pass on", async () => {
  expect((await desk.call("test_long", { length: 140_000 })).value).toHaveLength(140_000);
  await expect(desk.call("test_long", { length: 160_000 })).rejects.toThrow(/Ask for less/);
});

test.for([
  ["tickets://id/list", "list"],
  ["tickets://退货 1/2", "退货 1/2"],
  [`tickets://${encodeURIComponent("退货 1/2")}`, "退货 1/2"],
  ["tickets://50%", "50%"],
  ["tickets://50%25", "50%"],
  ["Tickets://T1/?cursor=", "T1"],
])("%s is the ticket %s", async ([uri, ticket_no]) => {
  expect(await desk.read(uri)).toMatchObject({ ticket_no });
});

test("a fixed URI wins over a template, and names a parameter that it does not take", async () => {
  expect(await desk.read("tickets://list")).toMatchObject({ total: numbers.length });
  await expect(desk.read("tickets://list?page=2")).rejects.toThrow(/no parameter "page". It takes: cursor/);
});

test("pages through the concrete resources", async () => {
  const { client } = await desk.connect("session-v1");
  const uris = [];
  let cursor: string | undefined;
  do {
    const page = await client.listResources({ cursor });
    uris.push(...page.resources.map(({ uri }) => uri));
    cursor = page.nextCursor;
  } while (cursor);
  expect(uris).toContain("tickets://open");
  expect(uris.filter((uri) => uri.startsWith("test://numbers/"))).toHaveLength(250);
  expect(new Set(uris).size).toBe(uris.length);
  await expect(client.listResources({ cursor: "2" })).rejects.toThrow(/Start again/);
});

test("completes the arguments of templates and prompts", async () => {
  const complete = async (ref, name, value) =>
    (await desk.client.complete({ ref, argument: { name, value } })).completion;
  const template = { type: "ref/resource", uri: "test://numbers/{number}" };
  expect(await complete(template, "number", "249")).toEqual({ values: ["249"], hasMore: false });
  expect(await complete(template, "number", "")).toMatchObject({ values: { length: 100 }, hasMore: true });
  const prompt = { type: "ref/prompt", name: "test_simple_prompt" };
  expect((await complete(prompt, "tone", "F")).values).toEqual(["formal", "friendly"]);
});
