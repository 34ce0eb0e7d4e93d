import type { CompleteRequest } from "@modelcontextprotocol/server";
import { requireScope } from "../../model/access/caller.ts";
import { withDesk } from "../../store/desk/desk.ts";
import { jsonSchemaOf } from "../http/json-schema.ts";
import { currentCall } from "./call.ts";
import { type Catalog, type Completer, oneOf } from "./catalog/define.ts";
import { parseUri } from "./catalog/uri.ts";
import { promptNamed } from "./prompts.ts";
import { templateOf } from "./resources.ts";
import type { Handlers } from "./server.ts";

/** The protocol's own limit. */
const maxValues = 100;

function own<Value>(record: Record<string, Value> = {}, name: string): Value | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

function completerFor({ prompts, resources }: Catalog, { ref, argument }: CompleteRequest["params"]): Completer {
  if (ref.type === "ref/resource") {
    const resource = resources.find((each) => templateOf(each) === ref.uri) ?? parseUri(resources, ref.uri).resource;
    return own(resource.complete, argument.name) ?? oneOf([]);
  }
  const { complete, input } = promptNamed(prompts, ref.name);
  const choices = own(jsonSchemaOf(input, "input").properties, argument.name)?.enum ?? [];
  return own(complete, argument.name) ?? oneOf(choices.map(String));
}

export function completionHandlers(catalog: Catalog): Handlers {
  return {
    "completion/complete": async ({ params }) => {
      const { visit } = currentCall();
      requireScope(visit.caller, "read");
      const complete = completerFor(catalog, params);
      const typed = params.argument.value;
      const values = await withDesk(visit, (desk) => complete(desk, typed, params.context?.arguments ?? {}));
      return { completion: { values: values.slice(0, maxValues), hasMore: values.length > maxValues } };
    },
  };
}
