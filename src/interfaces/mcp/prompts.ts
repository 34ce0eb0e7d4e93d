import type { Prompt as PromptListing, PromptMessage } from "@modelcontextprotocol/server";
import { may, requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { type Desk, withDesk } from "../../store/desk/desk.ts";
import { parseArguments } from "../http/arguments.ts";
import { jsonSchemaOf } from "../http/json-schema.ts";
import { currentCall } from "./call.ts";
import type { Catalog, Prompt, PromptPart, Resource } from "./catalog/define.ts";
import { parseUri, readResource } from "./catalog/uri.ts";
import type { Handlers } from "./server.ts";

export function promptNamed(prompts: readonly Prompt[], name: string): Prompt {
  const prompt = prompts.find((prompt) => prompt.name === name);
  if (prompt) return prompt;
  const known = prompts.map((prompt) => prompt.name).join(", ");
  throw new DeskError("no_prompt", { name, known });
}

function promptListing({ name, title, description, input }: Prompt): PromptListing {
  const { properties = {}, required = [] } = jsonSchemaOf(input, "input");
  const listed = Object.entries(properties).map(([name, { description }]) => ({
    name,
    description,
    required: required.includes(name),
  }));
  return { name, title, description, arguments: listed };
}

async function messageOf(desk: Desk, resources: readonly Resource[], part: PromptPart): Promise<PromptMessage> {
  if (typeof part === "string") return { role: "user", content: { type: "text", text: part } };
  const { uri, text } = part;
  const resource =
    text === undefined
      ? await readResource(desk, resources, uri)
      : { uri, text, mimeType: parseUri(resources, uri).resource.mimeType };
  return { role: "user", content: { type: "resource", resource } };
}

export function promptHandlers({ prompts, resources }: Catalog): Handlers {
  return {
    "prompts/list": () => ({
      prompts: may(currentCall().visit.caller, "read") ? prompts.map(promptListing) : [],
    }),
    "prompts/get": ({ params }) => {
      const { visit } = currentCall();
      requireScope(visit.caller, "read");
      const prompt = promptNamed(prompts, params.name);
      const input = parseArguments(prompt.input, params.arguments);
      return withDesk(visit, async (desk) => {
        const parts = [await prompt.render(desk, input)].flat();
        const messages = await Promise.all(parts.map((part) => messageOf(desk, resources, part)));
        return { description: prompt.description, messages };
      });
    },
  };
}
