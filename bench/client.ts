import { Agent, get, request } from "node:http";
import { createInterface } from "node:readline";

export const transports = ["session", "sessionless", "sse"] as const;

/** A token, with others for /mcp and /sse if they differ. */
export type Credential = string | { token: string; mcp: string; sse: string };

const clientInfo = { name: "ticketdesk-bench", version: "1.0.0" };
const revisions = { session: "2025-11-25", sessionless: "2026-07-28", sse: "2024-11-05" };
const envelope = {
  "io.modelcontextprotocol/protocolVersion": revisions.sessionless,
  "io.modelcontextprotocol/clientInfo": clientInfo,
  "io.modelcontextprotocol/clientCapabilities": {},
};

const eventData = (line) => (line.startsWith("data:") ? line.slice(5).trim() : "");
const answerIn = (text) => JSON.parse(text.startsWith("{") ? text : text.split("\n").map(eventData).findLast(Boolean));

/** A header holds only plain ASCII; the protocol wraps anything else in base64. */
const headerValue = (text) => (/^[!-~]*$/.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`);

/** MCP on a kept-alive socket, one request at a time. An SDK client would spend as long as the server does. */
export class Client {
  readonly origin: string;
  readonly credential: Credential;
  readonly transport: string;
  /** Of all response bodies so far. */
  bytes = 0;
  /** When the latest answer had arrived, before any parsing. */
  answeredAt = 0;
  // An idle socket is dropped here first: workerd might close it just as it is used again, after a long scan.
  readonly #agent = new Agent({ keepAlive: true, timeout: 3000 });
  #session = {};
  #stream;
  #endpoint = "/mcp";
  #lastId = 0;

  constructor(origin: string, credential: Credential, transport: string) {
    this.origin = origin;
    this.credential = credential;
    this.transport = transport;
  }

  get token(): string {
    return this.credential.token ?? this.credential;
  }

  /** Gives `{headers, text}`, and throws on any status but a success. */
  async http(path: string, { json, body = JSON.stringify(json), method = body ? "POST" : "GET", headers = {} } = {}) {
    const sent = {
      authorization: this.#bearerFor(path),
      ...(json && { "content-type": "application/json" }),
      ...headers,
    };
    const chunks = [];
    const response = await new Promise((resolve, reject) => {
      const receive = (response) => {
        this.answeredAt = performance.now();
        response.on("data", (chunk) => {
          this.answeredAt = performance.now();
          this.bytes += chunk.length;
          chunks.push(chunk);
        });
        response.on("end", () => resolve(response)).on("error", reject);
      };
      request(this.origin + path, { method, headers: sent, agent: this.#agent }, receive)
        .on("error", reject)
        .end(body);
    });
    const text = Buffer.concat(chunks).toString();
    if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${response.statusCode} ${text.slice(0, 300)}`);
    return { headers: response.headers, text };
  }

  async connect() {
    if (this.transport === "sessionless") return this.rpc("server/discover");
    this.#session = {};
    if (this.transport === "sse") await this.#openStream();
    await this.rpc("initialize", { protocolVersion: revisions[this.transport], capabilities: {}, clientInfo });
    await this.#post({ method: "notifications/initialized" });
  }

  async rpc(method: string, params = {}) {
    const id = ++this.#lastId;
    const { headers, text } = await this.#post({ id, method, params });
    if (method === "initialize" && headers["mcp-session-id"]) {
      this.#session = { "mcp-session-id": headers["mcp-session-id"], "mcp-protocol-version": revisions.session };
    }
    const answer = this.#stream ? await this.#streamedAnswer(id) : answerIn(text);
    if (answer.error || answer.result.isError) throw new Error(answer.error?.message ?? answer.result.content[0].text);
    return answer.result;
  }

  /** Gives the tool's result as a value. */
  async call(name: string, args = {}) {
    const { structuredContent, content } = await this.rpc("tools/call", { name, arguments: args });
    return structuredContent ?? JSON.parse(content[0].text);
  }

  /** Gives the open response of a sessionless subscription. */
  listen(uri: string) {
    const method = "subscriptions/listen";
    const params = { notifications: { resourceSubscriptions: [uri] }, _meta: envelope };
    const headers = {
      authorization: this.#bearerFor("/mcp"),
      "content-type": "application/json",
      "mcp-protocol-version": revisions.sessionless,
      "mcp-method": method,
    };
    return new Promise((resolve, reject) =>
      request(`${this.origin}/mcp`, { method: "POST", headers, agent: this.#agent }, resolve)
        .on("error", reject)
        .end(JSON.stringify({ jsonrpc: "2.0", id: ++this.#lastId, method, params })),
    );
  }

  close() {
    this.#stream?.response.destroy();
    this.#agent.destroy();
  }

  #bearerFor(path: string) {
    const [, endpoint] = /^\/(mcp|sse)\b/.exec(path) ?? [];
    return `Bearer ${this.credential[endpoint] ?? this.token}`;
  }

  #post({ params, ...message }) {
    const headers = { accept: "application/json, text/event-stream", ...this.#session };
    if (this.transport !== "sessionless") {
      return this.http(this.#endpoint, { headers, json: { jsonrpc: "2.0", ...message, params } });
    }
    const name = params.name ?? params.uri;
    Object.assign(headers, { "mcp-protocol-version": revisions.sessionless, "mcp-method": message.method });
    if (name) headers["mcp-name"] = headerValue(name);
    return this.http("/mcp", { headers, json: { jsonrpc: "2.0", ...message, params: { ...params, _meta: envelope } } });
  }

  async #openStream() {
    this.#stream?.response.destroy();
    const headers = { authorization: this.#bearerFor("/sse"), accept: "text/event-stream" };
    const response = await new Promise((resolve, reject) =>
      get(`${this.origin}/sse`, { headers }, resolve).on("error", reject),
    );
    response.on("data", (chunk) => {
      this.bytes += chunk.length;
    });
    this.#stream = { response, lines: createInterface({ input: response })[Symbol.asyncIterator]() };
    const { pathname, search } = new URL(await this.#nextEvent(), this.origin);
    this.#endpoint = pathname + search;
  }

  async #streamedAnswer(id) {
    const message = JSON.parse(await this.#nextEvent());
    return message.id === id ? message : this.#streamedAnswer(id);
  }

  async #nextEvent() {
    for (;;) {
      const { value, done } = await this.#stream.lines.next();
      if (done) throw new Error("The event stream ended");
      this.answeredAt = performance.now();
      if (eventData(value)) return eventData(value);
    }
  }
}
