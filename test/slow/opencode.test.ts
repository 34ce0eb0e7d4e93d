// A real MCP host works a desk. Its model is a script behind an OpenAI-compatible endpoint on loopback.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/cli.ts";
import { openDesk } from "../support/desk.ts";

const build = `opencode-${process.platform}-${process.arch}`;
const version = "1.19.6";
const installed = resolve(".wrangler/opencode");
const binary = `${installed}/node_modules/${build}/bin/opencode`;

// It is several hundred megabytes, so it is no dependency, which every clone would have to install.
await promisify(execFile)("npm", ["install", "--prefix", installed, "--ignore-scripts", `${build}@${version}`]);

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Each step gets the last tool's result, and gives the model's next message. `requests` has those that offered tools. */
async function scriptedModel(steps: ((result: string) => object)[]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const results = body.messages.filter(({ role }) => role === "tool");
    if (body.tools) requests.push(body);
    // Without tools, the host is asking for a title.
    const delta = body.tools ? steps[results.length](results.at(-1)?.content) : { content: "A title" };
    const choice = { index: 0, delta, finish_reason: delta.tool_calls ? "tool_calls" : "stop" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  });
  return { url: await listening(server), requests };
}

function toolCall(name: string, args: object) {
  const call = { name: `ticketdesk_${name}`, arguments: JSON.stringify(args) };
  return { tool_calls: [{ index: 0, id: `call_${name}`, type: "function", function: call }] };
}

/** A proxy that refuses everything, and notes what was asked of it. */
async function deadEnd() {
  const asked = [];
  const refuse = (request) => {
    asked.push(request.url);
    request.socket.destroy();
  };
  return { url: await listening(createServer(refuse).on("connect", refuse)), asked };
}

test("OpenCode lists the tools, reads a ticket and adds a note to it", async () => {
  const desk = await openDesk({ tickets: [{ subject: "Leaking kettle", status: "open" }] });
  const token = await desk.token("OpenCode", ["read", "write"]);
  const model = await scriptedModel([
    () => toolCall("search_tickets", { query: "kettle" }),
    (found) => toolCall("add_note", { ticket_no: JSON.parse(found).tickets[0].ticket_no, body: "Sent a new lid." }),
    (added) => ({ content: `Noted on ${JSON.parse(added).ticket_no}.` }),
  ]);
  const proxy = await deadEnd();
  const home = scratchFolder();
  const config = {
    model: "scripted/model",
    enabled_providers: ["scripted"],
    provider: {
      scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL: model.url }, models: { model: {} } },
    },
    mcp: { ticketdesk: { type: "remote", url: `${desk.url}/mcp`, headers: { Authorization: `Bearer ${token}` } } },
  };
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HTTP_PROXY: proxy.url,
    HTTPS_PROXY: proxy.url,
    NO_PROXY: "127.0.0.1",
    // Else it fetches its package for writing plugins.
    npm_config_offline: "true",
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    OPENCODE_DISABLE_AUTOUPDATE: "true",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "true",
    OPENCODE_DISABLE_MODELS_FETCH: "true",
  };
  const running = promisify(execFile)(binary, ["run", "Note on the kettle ticket that we sent a lid."], {
    cwd: home,
    env,
  });
  onTestFinished(() => void running.child.kill());
  running.child.stdin.end();
  const { stdout } = await running;

  const { client } = await desk.connect("session", { token });
  const listed = (await client.listTools()).tools.map(({ name }) => `ticketdesk_${name}`);
  const offered = model.requests[0].tools.map((tool) => tool.function.name);
  expect(offered.filter((name) => name.startsWith("ticketdesk_")).sort()).toEqual(listed.sort());
  const [{ ticket_no }] = (await desk.call("search_tickets")).tickets;
  expect(stdout).toContain(`Noted on ${ticket_no}.`);
  const { messages } = await desk.call("get_ticket_detail", { ticket_no });
  expect(messages).toMatchObject([{ kind: "note", author: "OpenCode", body: "Sent a new lid." }]);
  expect(proxy.asked).toEqual([]);
});
