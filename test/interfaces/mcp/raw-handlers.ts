// What the conformance suite asks for and no declaration can say, such as audio or a question of any shape.
import { createRequestStateCodec, inputRequired, ProtocolError } from "@modelcontextprotocol/server";
import { png } from "./catalog.ts";

const text = (text) => ({ type: "text", text });
const image = { type: "image", data: png, mimeType: "image/png" };
const silence = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQAAAAA=";
const embedded = { type: "resource", resource: { uri: "test://embedded", mimeType: "text/plain", text: "Embedded." } };
const giving =
  (...content) =>
  () => ({ content });

const form = (properties, message = "Fill this in.") =>
  inputRequired.elicit({ message, requestedSchema: { type: "object", properties } });
const nameForm = form({ name: { type: "string" } });
const sampling = inputRequired.createMessage({ messages: [{ role: "user", content: text("Hello?") }], maxTokens: 50 });
const roots = inputRequired.listRoots();
const states = createRequestStateCodec({ key: "a key that only these fixtures use." });

/** Puts each round's questions in turn, keeping the round's number in a signed state. */
const asking =
  (...rounds) =>
  async ({ mcpReq }) => {
    const state = mcpReq.requestState();
    const asked = !state
      ? 0
      : await states.verify(state).catch(() => {
          throw new ProtocolError(-32602, "The requestState was altered.");
        });
    const answered = Object.keys(rounds[asked]).every((key) => mcpReq.inputResponses?.[key]);
    const round = answered ? asked + 1 : asked;
    if (!rounds[round]) return { content: [text(`state-ok: ${JSON.stringify(mcpReq.inputResponses)}`)] };
    return inputRequired({ inputRequests: rounds[round], requestState: await states.mint(round) });
  };

const choices = ["a", "b"];
const titled = choices.map((choice) => ({ const: choice, title: choice.toUpperCase() }));

const tools = {
  test_image_content: giving(image),
  test_audio_content: giving({ type: "audio", data: silence, mimeType: "audio/wav" }),
  test_embedded_resource: giving(embedded),
  test_multiple_content_types: giving(text("Three kinds:"), image, embedded),
  test_elicitation: asking({ user: form({ username: { type: "string" }, email: { type: "string" } }) }),
  test_elicitation_sep1034_defaults: asking({
    defaults: form({
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  }),
  test_elicitation_sep1330_enums: asking({
    enums: form({
      untitledSingle: { type: "string", enum: choices },
      titledSingle: { type: "string", oneOf: titled },
      legacyEnum: { type: "string", enum: choices, enumNames: ["A", "B"] },
      untitledMulti: { type: "array", items: { type: "string", enum: choices } },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
  }),
  test_missing_capability: asking({ sampling }),
  test_input_required_result_elicitation: asking({ user_name: nameForm }),
  test_input_required_result_sampling: asking({ capital_question: sampling }),
  test_input_required_result_list_roots: asking({ client_roots: roots }),
  test_input_required_result_request_state: asking({ confirm: form({ ok: { type: "boolean" } }) }),
  test_input_required_result_multiple_inputs: asking({ user_name: nameForm, greeting: sampling, client_roots: roots }),
  test_input_required_result_multi_round: asking({ step1: nameForm }, { step2: form({ color: { type: "string" } }) }),
  test_input_required_result_tampered_state: asking({ user_name: nameForm }),
  test_input_required_result_capabilities: asking({ sampling }),
};

const prompts = {
  test_prompt_with_image: () => ({
    messages: [image, text("Describe it.")].map((content) => ({ role: "user", content })),
  }),
  test_input_required_result_prompt: ({ mcpReq }) =>
    mcpReq.inputResponses?.user_context
      ? { messages: [{ role: "user", content: text("Use that context.") }] }
      : inputRequired({ inputRequests: { user_context: form({ context: { type: "string" } }) } }),
};

function adding(handlers, kind, verb, fixtures, declaration) {
  const listed = Object.keys(fixtures).map((name) => ({ name, description: `The fixture ${name}.`, ...declaration }));
  return {
    [`${kind}/list`]: async (request, context) => ({
      [kind]: [...(await handlers[`${kind}/list`](request, context))[kind], ...listed],
    }),
    [`${kind}/${verb}`]: (request, context) =>
      fixtures[request.params.name]?.(context) ?? handlers[`${kind}/${verb}`](request, context),
  };
}

export const withRawHandlers = (handlers) => ({
  ...handlers,
  ...adding(handlers, "tools", "call", tools, { inputSchema: { type: "object" } }),
  ...adding(handlers, "prompts", "get", prompts),
});
