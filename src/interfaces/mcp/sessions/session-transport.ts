import type { JSONRPCMessage, RequestId, Transport, TransportSendOptions } from "@modelcontextprotocol/server";
import { EventStream } from "../streams/event-stream.ts";

/** A client reads a POST's answer at once; this only bounds the memory that one which does not can hold. */
export const maxUnreadAnswers = 16 * 1024 * 1024;

/** JSON, or an event stream if something had to be sent ahead of the result. */
export type Answer = string | ReadableStream<Uint8Array>;

/** The answer to one POST. */
class Exchange {
  readonly #answer = Promise.withResolvers<Answer>();
  readonly answer: Promise<Answer> = this.#answer.promise;
  readonly #batch: boolean;
  readonly #results: string[] = [];
  #awaited: number;
  #stream: EventStream | undefined;

  constructor(requests: number, batch: boolean) {
    this.#awaited = requests;
    this.#batch = batch;
  }

  sendAhead(json: string): void {
    this.#streamed().send(json);
  }

  /** A cancelled request has no result. */
  finish(result?: string): void {
    if (result) this.#results.push(result);
    if (--this.#awaited > 0) return;
    if (this.#stream || this.#results.length === 0) this.#streamed().end();
    else this.#answer.resolve(this.#batch ? `[${this.#results}]` : `${this.#results}`);
  }

  #streamed(): EventStream {
    this.#stream ??= new EventStream(maxUnreadAnswers);
    this.#answer.resolve(this.#stream.body);
    for (const result of this.#results.splice(0)) this.#stream.send(result);
    return this.#stream;
  }
}

/**
 * The session object's side of Streamable HTTP and of HTTP+SSE. The SDK's own transport answers always in JSON or
 * always with a stream, and holds the standing stream itself, which would keep the object awake.
 */
export class SessionTransport implements Transport {
  onmessage: Transport["onmessage"];
  onclose: Transport["onclose"];
  readonly #exchanges = new Map<RequestId, Exchange>();
  readonly #sendOnStandingStream: (json: string) => void;

  constructor(sendOnStandingStream: (json: string) => void) {
    this.#sendOnStandingStream = sendOnStandingStream;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {
    for (const id of this.#exchanges.keys()) this.#finish(id);
    this.onclose?.();
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const id = "method" in message ? options?.relatedRequestId : message.id;
    const exchange = id === undefined ? undefined : this.#exchanges.get(id);
    const json = JSON.stringify(message);
    if (id === undefined || !exchange) this.#sendOnStandingStream(json);
    else if ("method" in message) exchange.sendAhead(json);
    else this.#finish(id, json);
  }

  /** Takes messages whose answers go on the standing stream, or that have none. */
  receive(messages: readonly JSONRPCMessage[]): void {
    for (const message of messages) {
      this.onmessage?.(message);
      const cancels = "method" in message && message.method === "notifications/cancelled";
      if (cancels) this.#finish(message.params?.requestId as RequestId);
    }
  }

  /** Takes a POST's body. Gives null if it holds no request, and "busy" if it reuses the id of an unfinished one. */
  exchange(body: JSONRPCMessage | JSONRPCMessage[]): Promise<Answer> | null | "busy" {
    const messages = [body].flat();
    const ids = messages.flatMap((message) => ("method" in message && "id" in message ? [message.id] : []));
    if (ids.some((id, index) => this.#exchanges.has(id) || ids.indexOf(id) < index)) return "busy";
    const exchange = new Exchange(ids.length, Array.isArray(body));
    for (const id of ids) this.#exchanges.set(id, exchange);
    this.receive(messages);
    return ids.length > 0 ? exchange.answer : null;
  }

  #finish(id: RequestId, result?: string): void {
    this.#exchanges.get(id)?.finish(result);
    this.#exchanges.delete(id);
  }
}
