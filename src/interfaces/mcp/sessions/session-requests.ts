import {
  isInitializeRequest,
  type JSONRPCMessage,
  ProtocolError,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { quoted } from "../../../model/wording/phrase.ts";
import type { Visit } from "../../../store/desk/desk.ts";
import { acceptsStream } from "../streams/body.ts";
import { eventStreamResponse } from "../streams/event-stream.ts";
import type { Post, SessionObject } from "./session.ts";
import type { Answer } from "./session-transport.ts";

const maxBatch = 20;

function invalidRequest(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidRequest, message);
}

export function sessionNamed({ env }: Visit, id: string | null | undefined): DurableObjectStub<SessionObject> {
  if (!id) throw invalidRequest("Send `initialize` first, then its Mcp-Session-Id header with every request.");
  if (!/^[0-9a-f-]{36}$/.test(id)) throw new DeskError("no_session");
  return (env.SESSIONS as DurableObjectNamespace<SessionObject>).getByName(id);
}

function messagesIn(body: unknown): JSONRPCMessage | JSONRPCMessage[] {
  if (Array.isArray(body) && (body.length === 0 || body.length > maxBatch)) {
    throw invalidRequest(`A batch has 1 to ${maxBatch} messages.`);
  }
  try {
    return Array.isArray(body) ? body.map(parseJSONRPCMessage) : parseJSONRPCMessage(body);
  } catch {
    throw invalidRequest('The body is not a JSON-RPC message, such as {"jsonrpc": "2.0", "id": 1, "method": "ping"}.');
  }
}

async function post(visit: Visit, id: string | null | undefined, sent: Omit<Post, "caller" | "pass" | "origin">) {
  const posted = await sessionNamed(visit, id).post({
    ...sent,
    caller: visit.caller,
    pass: visit.pass,
    origin: visit.origin,
  });
  if ("answer" in posted) {
    if (visit.pass) visit.pass.verdict ??= posted.pass?.verdict;
    return posted.answer as Answer | null;
  }
  if (posted.refused === "unknown") throw new DeskError("no_session");
  const busy = "That id belongs to a request that is still running. Give each request its own.";
  throw invalidRequest(posted.refused === "busy" ? busy : "This session is already initialized.");
}

export async function postToSession(visit: Visit, request: Request, json: unknown): Promise<Response> {
  const body = messagesIn(json);
  const opens = "method" in body && body.method === "initialize";
  if (opens && !("id" in body && isInitializeRequest(body))) {
    throw invalidRequest("`initialize` needs an id, and the params protocolVersion, capabilities and clientInfo.");
  }
  const version = request.headers.get("mcp-protocol-version");
  if (!opens && version && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
    throw invalidRequest(`No protocol version ${quoted(version)}. Sessions speak ${SUPPORTED_PROTOCOL_VERSIONS}.`);
  }
  const id = opens ? crypto.randomUUID() : request.headers.get("mcp-session-id");
  const answer = await post(visit, id, { kind: "streamable", streams: acceptsStream(request), body, opens });
  if (answer === null) return new Response(null, { status: 202 });
  if (typeof answer !== "string") return eventStreamResponse(answer);
  const headers = { "Content-Type": "application/json", ...(opens && id && { "Mcp-Session-Id": id }) };
  return new Response(answer, { headers });
}

export async function postToSseSession(visit: Visit, id: string | undefined, json: unknown): Promise<Response> {
  await post(visit, id, { kind: "sse", streams: true, body: messagesIn(json) });
  return new Response(null, { status: 202 });
}

export async function endSession(visit: Visit, id: string | undefined): Promise<Response> {
  if (!(await sessionNamed(visit, id).end(visit.caller.id))) throw new DeskError("no_session");
  return new Response(null, { status: 204 });
}
