import { DurableObject } from "cloudflare:workers";
import { isInitializeRequest, type JSONRPCMessage } from "@modelcontextprotocol/server";
import { type Caller, may } from "../../../model/access/caller.ts";
import type { Subscription } from "../../../model/subscription-keys.ts";
import { dayMs, hourMs } from "../../../model/time/zone.ts";
import type { Pass } from "../../../store/access/passes.ts";
import type { Env } from "../../../store/env.ts";
import type { SessionMemory } from "../call.ts";
import { duringCall } from "../call.ts";
import { createServer, type Mounted } from "../server.ts";
import { acceptLink, dismissed, linkCaller, refuseLink } from "../streams/link.ts";
import { latestChange, listSubscription, withKeys } from "../subscriptions/subscriptions.ts";
import { type Answer, SessionTransport } from "./session-transport.ts";

const idleMs = dayMs;
/** Use is recorded this coarsely, so that a call costs no write. */
const useRecordedEveryMs = hourMs;

export type SessionKind = "streamable" | "sse";

interface Stored extends SessionMemory {
  owner: string;
  kind: SessionKind;
  usedAt: number;
  /** Replayed into a new server after an eviction. */
  initialize?: JSONRPCMessage;
}

export interface Post {
  kind: SessionKind;
  caller: Caller;
  pass?: Pass;
  origin: string;
  streams: boolean;
  body: JSONRPCMessage | JSONRPCMessage[];
  /** Set on the request that opens the session. */
  opens?: boolean;
}

export type Posted = { answer: Answer | null; pass?: Pass } | { refused: "unknown" | "busy" | "initialized" };

/** One MCP session. It holds protocol state only, and sleeps between requests. */
export abstract class SessionObject extends DurableObject<Env> {
  protected abstract readonly mounted: Mounted;
  #stored = this.ctx.storage.kv.get<Stored>("session");
  #transport: Promise<SessionTransport> | undefined;

  async open(caller: Caller, kind: SessionKind): Promise<void> {
    const subscriptions = may(caller, "read") ? [listSubscription(await latestChange(this.env))] : [];
    const now = Date.now();
    this.#store({ owner: caller.id, kind, usedAt: now, subscriptions });
    await this.ctx.storage.setAlarm(now + idleMs);
  }

  async post({ kind, caller, pass, origin, streams, body, opens }: Post): Promise<Posted> {
    if (opens) await this.open(caller, kind);
    const stored = this.#stored;
    if (stored?.owner !== caller.id || stored.kind !== kind) return { refused: "unknown" };
    this.#transport ??= this.#connect(stored.initialize);
    const transport = await this.#transport;
    if ("method" in body && body.method === "initialize" && isInitializeRequest(body)) {
      if (stored.initialize) return { refused: "initialized" };
      this.#remember({ initialize: body, capabilities: body.params.capabilities });
    }
    if (Date.now() - stored.usedAt > useRecordedEveryMs) this.#remember({ usedAt: Date.now() });
    const visit = {
      env: this.env,
      caller,
      pass,
      origin,
      waitUntil: (work: Promise<unknown>) => this.ctx.waitUntil(work),
    };
    const session = { memory: stored, remember: (change: Partial<SessionMemory>) => this.#remember(change) };
    const call = { visit, streams, session };
    if (kind === "sse") {
      duringCall(call, () => transport.receive([body].flat()));
      return { answer: null };
    }
    const answer = duringCall(call, () => transport.exchange(body));
    return answer === "busy" ? { refused: answer } : { answer: await answer, pass };
  }

  /** False if the caller has no such session. */
  async end(callerId: string): Promise<boolean> {
    if (this.#stored?.owner !== callerId) return false;
    this.#stored = undefined;
    this.#dismissStreams();
    await (await this.#transport)?.close();
    await this.ctx.storage.deleteAll();
    return true;
  }

  /** Links the standing stream. A newer one takes over, since a client that reconnects has lost the older. */
  override async fetch(request: Request): Promise<Response> {
    if (this.#stored?.owner !== linkCaller(request)) return refuseLink("no_session");
    this.#dismissStreams();
    const response = acceptLink(this.ctx);
    this.#sendSubscriptions(this.#stored.subscriptions);
    return response;
  }

  override webSocketClose(socket: WebSocket): void {
    socket.close();
    if (this.#stored && Date.now() - this.#stored.usedAt > useRecordedEveryMs) this.#remember({ usedAt: Date.now() });
  }

  /** Ends a session that has been idle for too long. An open stream counts as use. */
  override async alarm(): Promise<void> {
    if (!this.#stored) return;
    const lastUse = this.ctx.getWebSockets().length > 0 ? Date.now() : this.#stored.usedAt;
    if (lastUse + idleMs > Date.now()) await this.ctx.storage.setAlarm(lastUse + idleMs);
    else await this.end(this.#stored.owner);
  }

  async #connect(initialize: JSONRPCMessage | undefined): Promise<SessionTransport> {
    const transport = new SessionTransport((message) => this.#stored?.kind === "sse" && this.#send(message));
    await createServer(this.mounted).connect(transport);
    if (initialize) await transport.exchange(initialize);
    return transport;
  }

  #store(stored: Stored): void {
    this.#stored = stored;
    this.ctx.storage.kv.put("session", stored);
  }

  #remember(change: Partial<Stored>): void {
    if (!this.#stored) return;
    this.#store(Object.assign(this.#stored, change));
    if (change.subscriptions) this.#sendSubscriptions(change.subscriptions);
  }

  #sendSubscriptions(subscriptions: readonly Subscription[]): void {
    this.#send(JSON.stringify(withKeys(this.mounted.catalog, subscriptions)));
  }

  /** Tells the Worker that holds the standing stream a message to pass on, or the array of subscriptions. */
  #send(json: string): void {
    for (const socket of this.ctx.getWebSockets()) {
      if (socket.readyState === WebSocket.OPEN) socket.send(json);
    }
  }

  #dismissStreams(): void {
    for (const socket of this.ctx.getWebSockets()) socket.close(dismissed);
  }
}
