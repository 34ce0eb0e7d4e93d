// Declarations that exercise what the mounting offers to any tool, resource or prompt.

import { sql } from "drizzle-orm";
import { z } from "zod";
import { definePrompt, defineResource, defineTool, oneOf } from "../../../src/interfaces/mcp/catalog/define.ts";
import { DeskError } from "../../../src/model/errors/desk-error.ts";
import { commit } from "../../../src/store/commit/commit.ts";
import { guard } from "../../../src/store/sql/fragments.ts";
import { loadTickets } from "../../../src/store/tickets/load.ts";

export const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

const about = (name) => ({ name, title: name, description: `The fixture ${name}.` });

const tool = (name, shape, run) =>
  defineTool({
    ...about(name),
    scope: "read",
    input: z.object(shape),
    output: z.object({ value: z.unknown() }),
    run: async (...values) => ({ value: (await run(...values)) ?? null }),
  });

async function inSteps(steps, report) {
  for (const step of steps) {
    report(step);
    await scheduler.wait(20);
  }
}

const logging = (_desk, _input, client) => inSteps(["started", "working", "done"], (text) => client.log("info", text));
const confirming = (_desk, _input, client) => client.confirm("Go on?");

let losses = 0;

export const tools = [
  tool("test_simple_text", {}, () => "Plain text."),
  tool("test_error_handling", {}, () => {
    throw new DeskError("invalid", "This tool always fails.");
  }),
  tool("test_tool_with_logging", {}, logging),
  tool("test_logging_tool", {}, logging),
  tool("test_tool_with_progress", {}, (_desk, _input, client) =>
    inSteps([0, 50, 50, 100], (done) => client.progress(done, 100)),
  ),
  tool("test_sampling", { prompt: z.string(), timeoutMs: z.number().optional() }, (_desk, input, client) =>
    client.sample({ system: "Answer briefly.", maxTokens: 100, ...input }),
  ),
  tool("test_streaming_elicitation", {}, confirming),
  tool("test_ask_twice", {}, async (desk, _input, client) => {
    const allow = async () => console.log("budget spent") ?? true;
    const sample = await client.sample({ system: "Answer briefly.", prompt: "Name a colour.", maxTokens: 9, allow });
    const confirmed = await client.confirm(`Paint it ${sample.text}?`);
    // Loses a race every other time, so that withDesk repeats the work after the questions.
    await desk.write(guard(sql`${losses++ % 2}`));
    return confirmed;
  }),
  tool("test_until_cancelled", {}, async (_desk, _input, client) => {
    for (let done = 0; !client.signal.aborted; done++) await inSteps([done], () => client.progress(done));
    console.log("saw the cancellation");
  }),
  tool("test_long", { length: z.number() }, (_desk, { length }) => "x".repeat(length)),
  tool(
    "test_echo",
    {
      text: z.string().optional(),
      count: z.int().positive().optional(),
      flag: z.boolean().optional(),
      list: z.array(z.string()).optional(),
      inner: z.object({ score: z.number().optional() }).optional(),
      clearable: z.string().min(0).nullable().optional(),
    },
    (_desk, input) => input,
  ),
  tool(
    "test_edit",
    { ticket_nos: z.array(z.string()), facts: z.record(z.string(), z.unknown()) },
    async (desk, input) => {
      const tickets = await loadTickets(desk, input.ticket_nos);
      const edits = tickets.map((before) => ({ id: before.id, before, after: { ...before, ...input.facts } }));
      return commit(desk, { action: "update", scope: "write", edits });
    },
  ),
];

const resource = (uri, name, rest) => defineResource({ uri, ...about(name), mimeType: "text/plain", ...rest });
const numbers = Array.from({ length: 250 }, (_, number) => `test://numbers/${number}`);

export const resources = [
  resource("test://static-text", "static_text", { read: () => "Plain text." }),
  resource("test://example-resource", "example", { read: () => "An example." }),
  resource("test://watched-resource", "watched", { read: () => "Watched." }),
  resource("test://static-binary", "static_binary", {
    mimeType: undefined,
    read: () => new Blob([Buffer.from(png, "base64")], { type: "image/png" }),
  }),
  resource("test://template/{id}/data", "template", { read: (_desk, { id }) => ({ id }) }),
  resource("test://numbers/{number}", "numbers", {
    read: (_desk, { number }) => number,
    async list(_desk, cursor = "0") {
      const end = Number(cursor) + 100;
      const resources = numbers.slice(Number(cursor), end).map((uri) => ({ uri, name: uri }));
      return { resources, next: end < numbers.length ? String(end) : undefined };
    },
    complete: { number: oneOf(numbers.map((_, number) => String(number))) },
  }),
];

const prompt = (name, shape, render) => definePrompt({ ...about(name), input: z.object(shape), render });

export const prompts = [
  prompt("test_simple_prompt", { tone: z.enum(["formal", "friendly", "plain"]).optional() }, () => "Plain text."),
  prompt("test_prompt_with_arguments", { arg1: z.string(), arg2: z.string() }, (_desk, input) => JSON.stringify(input)),
  prompt("test_prompt_with_embedded_resource", { resourceUri: z.string() }, (_desk, { resourceUri }) => [
    { uri: resourceUri },
    "Go through the resource above.",
  ]),
];
