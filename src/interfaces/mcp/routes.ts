import { isLegacyRequest } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { signIn, type Web } from "../http/visit.ts";
import { refusal, refusalFor } from "./errors.ts";
import type { Mounted } from "./server.ts";
import { sessionless } from "./sessionless.ts";
import { endSession, postToSession, postToSseSession } from "./sessions/session-requests.ts";
import { sessionStream, sseStream } from "./sessions/session-stream.ts";
import { readJson } from "./streams/body.ts";
import { resourceEvents } from "./subscriptions/events.ts";

// A client that runs in a browser brings its own bearer token, so any origin may try.
const allowBrowsers = cors({ exposeHeaders: ["Mcp-Session-Id", "WWW-Authenticate"], maxAge: 86_400 });

function methodNotAllowed(): Response {
  const response = refusal(405, "POST JSON-RPC to /mcp. GET and DELETE need the Mcp-Session-Id of a session.");
  response.headers.set("Allow", "POST");
  return response;
}

/** The headers settle nearly every request, which spares classifying its body. */
function needsSession(request: Request, body: unknown): boolean | Promise<boolean> {
  const { headers } = request;
  if (headers.get("mcp-protocol-version") === "2026-07-28") return false;
  return (headers.has("mcp-session-id") && !headers.has("mcp-method")) || isLegacyRequest(request, body);
}

/** A message reaches the desk's data only through `withDesk`. Opening a stream or ending a session does not. */
const isMessage = ({ req }: Context<Web>): boolean => req.method === "POST";

export function mcpRoutes(mounted: Mounted): Hono<Web> {
  const serveSessionless = sessionless(mounted);
  const transports = new Hono<Web>().onError(refusalFor);
  for (const path of ["/mcp", "/sse", "/sse/message"]) {
    transports.use(path, (c, next) => (c.req.header("origin") ? allowBrowsers(c, next) : next()), signIn(isMessage));
  }
  transports.post("/mcp", async (c) => {
    const request = c.req.raw;
    const body = await readJson(request);
    const serve = (await needsSession(request, body)) ? postToSession : serveSessionless;
    return serve(c.get("visit"), request, body);
  });
  transports.all("/mcp", (c) => {
    const id = c.req.header("mcp-session-id");
    if (id && c.req.raw.method === "GET") return sessionStream(c.get("visit"), c.req.raw);
    return id && c.req.method === "DELETE" ? endSession(c.get("visit"), id) : methodNotAllowed();
  });
  transports.all("/sse", (c) =>
    c.req.raw.method === "GET" ? sseStream(c.get("visit"), c.req.raw) : methodNotAllowed(),
  );
  transports.post("/sse/message", async (c) =>
    postToSseSession(c.get("visit"), c.req.query("sessionId"), await readJson(c.req.raw)),
  );
  return new Hono<Web>().route("/", transports).get(
    "/api/events",
    signIn(() => false),
    (c) => resourceEvents(mounted.catalog, c.get("visit"), c.req.raw),
  );
}
