import { describe, expect, test } from "vitest";
import { openDesk, transports } from "../../support/desk.ts";
import { handle, openSession, rpc } from "./wire.ts";

const desk = await openDesk({ transport: null, vars: { TEST_FIXTURES: "1" } });
const saying = (text) => ({ role: "assistant", model: "a-model", content: { type: "text", text } });
const logged = (line) => desk.logs.filter((entry) => entry.includes(line)).length;
const unavailable = { value: { status: "unavailable" } };

async function connect(transport, { sample, elicit }) {
  const capabilities = { ...(sample && { sampling: {} }), ...(elicit && { elicitation: {} }) };
  const connection = await desk.connect(transport, { capabilities });
  if (sample) await handle(connection.client, transport, "sampling/createMessage", sample);
  if (elicit) await handle(connection.client, transport, "elicitation/create", elicit);
  return connection;
}

describe.for(transports)("%s", (transport) => {
  const callWith = (client, name, options) =>
    client.callTool({ name, arguments: {} }, ...(transport === "session-v1" ? [undefined] : []), options);

  test("hears log messages of the level that it asked for", async () => {
    const { client } = await desk.connect(transport);
    const heard = [];
    await handle(client, transport, "notifications/message", ({ params }) => void heard.push(params.data));
    for (const level of ["error", "info"]) {
      const _meta = transport === "sessionless" ? { "io.modelcontextprotocol/logLevel": level } : undefined;
      if (!_meta) await client.setLoggingLevel(level);
      await desk.evict();
      await client.callTool({ name: "test_tool_with_logging", arguments: {}, _meta });
    }
    expect(heard).toEqual(["started", "working", "done"]);
  });

  test("hears progress that only grows", async () => {
    const heard = [];
    const { client } = await desk.connect(transport);
    await handle(client, transport, "notifications/progress", ({ params }) => void heard.push(params.progress));
    await client.callTool({ name: "test_tool_with_progress", arguments: {}, _meta: { progressToken: "p" } });
    expect(heard).toEqual([0, 50, 100]);
  });

  test("cancels a running tool", async () => {
    const { client, call } = await desk.connect(transport);
    const before = logged("saw the cancellation");
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
    await expect(callWith(client, "test_until_cancelled", options)).rejects.toThrow();
    await expect.poll(() => logged("saw the cancellation")).toBe(before + 1);
    expect(await call("test_simple_text")).toEqual({ value: "Plain text." });
  });

  test("is asked each question once, though the tool is run again", async () => {
    const asked = [];
    const { call } = await connect(transport, {
      sample: ({ params }) => asked.push(params.messages[0].content.text) && saying("red"),
      elicit: ({ params }) => asked.push(params.message) && { action: "accept", content: { confirm: true } },
    });
    const before = logged("budget spent");
    await desk.evict();
    expect(await call("test_ask_twice")).toEqual({ value: "yes" });
    expect(asked).toEqual(["Name a colour.", "Paint it red?"]);
    await expect.poll(() => logged("budget spent")).toBe(before + 1);
  });

  test.for([{ action: "decline" }, { action: "cancel" }, { action: "accept", content: { confirm: false } }])(
    "%j is a no",
    async (answer) => {
      const { call } = await connect(transport, { elicit: () => answer });
      expect(await call("test_streaming_elicitation")).toEqual({ value: "no" });
    },
  );

  test("is not asked what it cannot answer", async () => {
    const { call } = await desk.connect(transport);
    expect(await call("test_sampling", { prompt: "Hello?" })).toEqual(unavailable);
    expect(await call("test_streaming_elicitation")).toEqual({ value: "unavailable" });
  });

  // Without a session the request has ended by then, and what follows a refusal is up to the client.
  test.skipIf(transport === "sessionless")("a model that refuses or stalls is unavailable", async () => {
    for (const sample of [() => Promise.reject(new Error("Declined")), () => new Promise(() => {})]) {
      const { call } = await connect(transport, { sample });
      expect(await call("test_sampling", { prompt: "Hello?", timeoutMs: 100 })).toEqual(unavailable);
    }
  });
});

test("a client that accepts only JSON is sent nothing ahead of the result", async () => {
  const { send } = await openSession(desk);
  const json = rpc("tools/call", { name: "test_tool_with_progress", _meta: { progressToken: 1 } });
  const response = await send({ json, headers: { accept: "application/json" } });
  expect((await response.json()).result.structuredContent).toEqual({ value: null });
});
