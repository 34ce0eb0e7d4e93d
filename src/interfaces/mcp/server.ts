import {
  type HandlerResultTypeMap,
  McpServer,
  type RequestMethod,
  type RequestTypeMap,
  type ServerCapabilities,
  type ServerContext,
  type ServerOptions,
  specTypeSchemas,
} from "@modelcontextprotocol/server";
import manifest from "../../../package.json" with { type: "json" };
import type { Catalog } from "./catalog/define.ts";
import { appsExtension } from "./catalog/views.ts";
import { protocolError } from "./errors.ts";

type Handler<Method extends RequestMethod> = (
  request: RequestTypeMap[Method],
  context: ServerContext,
) => HandlerResultTypeMap[Method] | Promise<HandlerResultTypeMap[Method]>;

/** With a schema of its own for its params, a method's bad params are reported as the client's fault. */
const paramsOf = {
  "tools/list": specTypeSchemas.PaginatedRequestParams,
  "tools/call": specTypeSchemas.CallToolRequestParams,
  "resources/list": specTypeSchemas.PaginatedRequestParams,
  "resources/templates/list": specTypeSchemas.PaginatedRequestParams,
  "resources/read": specTypeSchemas.ReadResourceRequestParams,
  "resources/subscribe": specTypeSchemas.SubscribeRequestParams,
  "resources/unsubscribe": specTypeSchemas.UnsubscribeRequestParams,
  "prompts/list": specTypeSchemas.PaginatedRequestParams,
  "prompts/get": specTypeSchemas.GetPromptRequestParams,
  "completion/complete": specTypeSchemas.CompleteRequestParams,
  "logging/setLevel": specTypeSchemas.SetLevelRequestParams,
};

type Served = keyof typeof paramsOf;

export type Handlers = { [Method in Served]?: Handler<Method> };

/** A catalog made ready for any transport. */
export interface Mounted {
  catalog: Catalog;
  handlers: Handlers;
}

// Everything is one caller's to see. Declarations change only with a deploy; data may change at any moment.
const declarations = { cacheScope: "private", ttlMs: 300_000 } as const;
const data = { cacheScope: "private", ttlMs: 0 } as const;

const capabilities: ServerCapabilities = {
  tools: {},
  prompts: {},
  resources: { subscribe: true, listChanged: true },
  completions: {},
  logging: {},
  extensions: { [appsExtension]: {} },
};

const options: ServerOptions = {
  cacheHints: {
    "server/discover": declarations,
    "tools/list": declarations,
    "prompts/list": declarations,
    "resources/templates/list": declarations,
    "resources/list": data,
    "resources/read": data,
  },
};

/** A server that lives for one request needs `only` that request's method. */
export function createServer(
  { catalog: { instructions }, handlers }: Mounted,
  only?: string | null,
): McpServer["server"] {
  const identity = { name: "ticketdesk", title: "Ticketdesk", version: manifest.version };
  // The catalog answers every method itself, so the capabilities come after the point where the SDK would add handlers.
  const { server } = new McpServer(identity, { ...options, instructions });
  server.registerCapabilities(capabilities);
  for (const method of Object.keys(handlers) as Served[]) {
    if (only && method !== only) continue;
    const handler = handlers[method] as Handler<Served>;
    server.setRequestHandler(method, { params: paramsOf[method] }, async (params, context) => {
      try {
        return await handler({ method, params } as RequestTypeMap[Served], context);
      } catch (error) {
        throw protocolError(error);
      }
    });
  }
  return server;
}
