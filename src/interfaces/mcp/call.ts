import { AsyncLocalStorage } from "node:async_hooks";
import type { ClientCapabilities, LoggingLevel } from "@modelcontextprotocol/server";
import type { Subscription } from "../../model/subscription-keys.ts";
import type { Visit } from "../../store/desk/desk.ts";

/** What a session keeps between requests. */
export interface SessionMemory {
  capabilities?: ClientCapabilities;
  logLevel?: LoggingLevel;
  subscriptions: Subscription[];
}

/** What a transport tells the handlers about one request. */
export interface Call {
  visit: Visit;
  /** False when the client takes nothing but a JSON answer, so that nothing can be sent ahead of the result. */
  streams: boolean;
  session?: { readonly memory: SessionMemory; remember(change: Partial<SessionMemory>): void };
}

const calls = new AsyncLocalStorage<Call>();

/** Hands a message to the SDK so that its handler, which the SDK tells nothing of the caller, can ask for the call. */
export function duringCall<Result>(call: Call, dispatch: () => Result): Result {
  return calls.run(call, dispatch);
}

export function currentCall(): Call {
  const call = calls.getStore();
  if (!call) throw new Error("A handler ran outside any call");
  return call;
}
