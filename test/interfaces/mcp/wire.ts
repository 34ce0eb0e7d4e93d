// MCP by hand, for what a well-behaved client would never send or would hide.
import { onTestFinished } from "vitest";

export const rpc = (method, params?, id = 1) => ({ jsonrpc: "2.0", id, method, params });

export const initialize = rpc("initialize", {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "by-hand", version: "1" },
});

export async function openSession(desk) {
  const id = (await desk.fetch("/mcp", { json: initialize })).headers.get("mcp-session-id");
  const send = ({ headers, ...init } = {}) =>
    desk.fetch("/mcp", { ...init, headers: { "mcp-session-id": id, ...headers } });
  const ask = async (method, params?) => (await send({ json: rpc(method, params) })).json();
  return { id, send, ask };
}

/** Collects a response's server-sent events as they come, until it ends or the test does. */
export function eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const stream = { events: [], ended: false, close: () => reader.cancel().catch(() => {}) };
  onTestFinished(stream.close);
  async function read() {
    let text = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const frames = (text + chunk.value).split("\n\n");
      text = frames.pop();
      const events = frames.map((frame) => Object.fromEntries(frame.split("\n").map((line) => line.split(/: (.*)/))));
      stream.events.push(...events.filter(({ data }) => data));
    }
  }
  const end = () => Object.assign(stream, { ended: true });
  read().then(end, end);
  return stream;
}

/** Sets a handler under the name that either version of the SDK's client expects. */
export async function handle(client, transport, method, handler) {
  const v1 = await import("@modelcontextprotocol/sdk/types.js");
  const schemas = [...v1.ServerRequestSchema.options, ...v1.ServerNotificationSchema.options];
  const name = transport === "session-v1" ? schemas.find(({ shape }) => shape.method.value === method) : method;
  if (method.startsWith("notifications/")) client.setNotificationHandler(name, handler);
  else client.setRequestHandler(name, handler);
}
