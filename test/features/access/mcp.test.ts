// Everything that the server lists, against every kind of caller. What is listed and has no entry here fails.
import { describe, expect, test } from "vitest";
import { initialize, rpc } from "../../interfaces/mcp/wire.ts";
import { holds, openGuardedDesk, scopes, secret, strangers } from "./callers.ts";

const desk = await openGuardedDesk();
const { tools } = await desk.client.listTools();
const { resources } = await desk.client.listResources();
const { resourceTemplates } = await desk.client.listResourceTemplates();
const { prompts } = await desk.client.listPrompts();

const t1 = { ticket_no: "T1" };
const anEdit = () => desk.call("update_tickets", { ticket_nos: ["T2"], product: crypto.randomUUID() });
const aTicket = async () =>
  (await desk.seed([{ subject: secret, customer_email: "mei@example.com", status: "open" }]))[0];

/** The scope that each tool needs, and arguments with which it succeeds. */
const calls = {
  query_tickets_by_status: ["read", { status: "open" }],
  query_tickets_by_type: ["read", { issue_type: "Refund" }],
  get_ticket_statistics: ["read", {}],
  get_ticket_detail: ["read", t1],
  analyze_resolution_time: ["read", {}],
  analyze_tickets: ["read", { metric: "volume", group_by: "assignee" }],
  search_tickets: ["read", {}],
  get_queue: ["read", {}],
  find_similar_tickets: ["read", t1],
  list_changes: ["read", {}],
  explain_change: ["read", { metric: "volume", period: "today" }],
  detect_emerging_issues: ["read", {}],
  summarize_comment: ["read", { body: "The kettle leaks." }],
  classify_ticket: ["read", t1],
  search: ["read", { query: "mei@example.com" }],
  fetch: ["read", { id: "tickets://T1" }],
  create_ticket: ["write", { subject: "Kettle" }],
  update_tickets: ["write", async () => ({ ticket_nos: [await aTicket()], priority: "high" })],
  add_note: ["write", { ...t1, body: "Checked." }],
  merge_tickets: ["write", async () => ({ into: "T3", ticket_nos: [await aTicket()] })],
  undo_change: ["write", async () => ({ change_id: (await anEdit()).change_id })],
  save_document: ["write", { uri: "note://shifts", content: "Mondays" }],
  reply_to_customer: ["reply", { ticket_no: "T4", body: "On its way." }],
  import_tickets: ["admin", { text: "Subject,Status\nKettle,open", dry_run: true }],
  export_tickets: ["admin", {}],
};

const parameters = {
  ticket_no: "T1",
  date: "2026-12-02",
  collection: "policies",
  slug: "returns",
  title: "rota",
  name: "logo.png",
};
const exampleOf = (template) =>
  template
    .replace(/\{\?.*/, "")
    .replace("attachments://{id}", `attachments://${desk.attachment}`)
    .replace(/^versions:.*/, "versions://note/rota")
    .replace("customers://{id}", "customers://mei@example.com")
    .replace(/\{\+?(\w+)\}/g, (_, name) => parameters[name]);
const uris = [
  ...resources.map(({ uri }) => uri),
  ...resourceTemplates.map(({ uriTemplate }) => exampleOf(uriTemplate)),
];
const promptArguments = { ticket_no: "T1", ticket_id: "T1", raw_body: "The kettle leaks." };

const completions = [
  ...prompts.flatMap(({ name, arguments: all = [] }) => all.map((it) => [{ type: "ref/prompt", name }, it.name])),
  ...resourceTemplates.flatMap(({ uriTemplate: uri }) =>
    uri.match(/(?<=[{?,+])\w+/g).map((name) => [{ type: "ref/resource", uri }, name]),
  ),
];

const outcomeOf = (work) =>
  work.then(
    (result) => ({ verdict: "allowed", text: JSON.stringify(result) }),
    ({ message }) => ({ verdict: /needs the "(\w+)" scope/.exec(message)?.[0] ?? message, text: message }),
  );

describe.for(["session", "sse", "sessionless"])("%s", (transport) => {
  describe.for(scopes)("the %s scope", async (caller) => {
    const { client, call, read, prompt } = await desk.connect(transport, { token: desk.tokens[caller] });

    async function check(name, scope, work) {
      const { verdict, text = "" } = await outcomeOf(work());
      expect([name, verdict]).toEqual([name, holds(caller, scope) ? "allowed" : `needs the "${scope}" scope`]);
      if (!holds(caller, "read")) expect(text, name).not.toContain(secret);
    }

    test("is listed, and may call, only its own tools", async () => {
      const own = tools.map(({ name }) => name).filter((name) => holds(caller, calls[name][0]));
      expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(own);
      for (const { name } of tools) {
        const [scope, given] = calls[name];
        const args = typeof given === "function" ? await given() : given;
        const before = await desk.written();
        await check(name, scope, () => call(name, args));
        if (!holds(caller, scope) || scope === "read") expect(await desk.written(), name).toEqual(before);
      }
    });

    test("needs read for every resource, prompt, completion and subscription", async () => {
      const before = await desk.written();
      expect((await client.listResources()).resources.length > 0).toBe(holds(caller, "read"));
      for (const uri of uris) {
        await check(uri, "read", () => read(uri));
        await check(`watching ${uri}`, "read", async () => {
          if (transport === "sessionless") return (await client.listen({ resourceSubscriptions: [uri] })).close();
          await client.subscribeResource({ uri });
        });
      }
      for (const { name, arguments: all = [] } of prompts) {
        const required = all.filter(({ required }) => required).map(({ name }) => [name, promptArguments[name]]);
        await check(name, "read", () => prompt(name, Object.fromEntries(required)));
      }
      for (const [ref, name] of completions) {
        await check(name, "read", () => client.complete({ ref, argument: { name, value: "" } }));
      }
      expect(await desk.written()).toEqual(before);
    });
  });
});

test("a token that may write but not read cannot use a bulk update to search", async () => {
  const { call } = await desk.connect("sessionless", { token: desk.tokens.write });
  const probe = call("update_tickets", { matching: { query: secret }, priority: "low", dry_run: true });
  await expect(probe).rejects.toThrow('needs the "read" scope');
});

test.for(strangers)("%s: no message gets past sign-in, even with the owner's session id", async (caller) => {
  const session = (await desk.fetch("/mcp", { json: initialize })).headers.get("mcp-session-id");
  const messages = [
    initialize,
    ...tools.map(({ name }) => rpc("tools/call", { name })),
    ...uris.flatMap((uri) => [rpc("resources/read", { uri }), rpc("resources/subscribe", { uri })]),
    ...prompts.map(({ name }) => rpc("prompts/get", { name })),
    ...completions.map(([ref, name]) => rpc("completion/complete", { ref, argument: { name, value: "" } })),
    rpc("subscriptions/listen", { notifications: { resourceSubscriptions: uris } }),
  ];
  for (const headers of [{ "mcp-session-id": session }, { "mcp-protocol-version": "2026-07-28" }]) {
    const answers = messages.map((json) => desk.fetch("/mcp", { token: desk.tokens[caller], headers, json }));
    expect(new Set((await Promise.all(answers)).map(({ status }) => status))).toEqual(new Set([401]));
  }
});
