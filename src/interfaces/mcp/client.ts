import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequest,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Client, Sample, SampleRequest } from "../../model/client.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { fingerprint } from "../../model/fingerprint.ts";
import { minuteMs } from "../../model/time/zone.ts";
import type { Call } from "./call.ts";
import { currentCall } from "./call.ts";
import { appsExtension } from "./catalog/views.ts";

const logLevels = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];
/** Leaves time for a fallback within the minute that clients wait for a tool. */
const sampleWithinMs = 30_000;
const confirmWithinMs = 5 * minuteMs;

const sampled = z.object({ model: z.string(), content: z.object({ type: z.literal("text"), text: z.string() }) });
const elicited = z.object({ action: z.string(), content: z.object({ confirm: z.unknown() }).partial().optional() });

/** Ends a sessionless request with a question. The client sends the request again with the answer. */
export class InputNeeded extends Error {
  readonly result: InputRequiredResult;

  constructor(result: InputRequiredResult) {
    super("The client must answer first");
    this.result = result;
  }
}

/** The answers of earlier rounds. They are the client's own words, so it gains nothing by altering them. */
function earlierAnswers(state: string | undefined): Record<string, unknown> {
  try {
    return { ...JSON.parse(state ?? "{}") };
  } catch {
    throw new DeskError("foreign_request_state");
  }
}

export class CallingClient implements Client {
  readonly #request: ServerContext["mcpReq"];
  readonly #call: Call;
  #answers: Record<string, unknown> | undefined;
  #done = Number.NEGATIVE_INFINITY;

  constructor(context: ServerContext) {
    this.#request = context.mcpReq;
    this.#call = currentCall();
  }

  get signal(): AbortSignal {
    return this.#request.signal;
  }

  progress(done: number, total?: number, message?: string): void {
    const progressToken = this.#request._meta?.progressToken;
    if (progressToken === undefined || done <= this.#done) return;
    this.#done = done;
    const params = { progressToken, progress: done, total, message };
    this.#tell(() => this.#request.notify({ method: "notifications/progress", params }));
  }

  log(level: Parameters<Client["log"]>[0], message: string): void {
    const { session } = this.#call;
    const wanted = session?.memory.logLevel;
    if (session && (!wanted || logLevels.indexOf(level) < logLevels.indexOf(wanted))) return;
    this.#tell(() => this.#request.log(level, message));
  }

  async sample({ system, prompt, maxTokens, timeoutMs = sampleWithinMs, allow }: SampleRequest): Promise<Sample> {
    if (!this.#capabilities.sampling) return { status: "unavailable" };
    const messages = [{ role: "user", content: { type: "text", text: prompt } } as const];
    const question = inputRequired.createMessage({ systemPrompt: system, messages, maxTokens });
    const answer = sampled.safeParse(await this.#ask(question, timeoutMs, allow)).data;
    return answer ? { status: "answered", text: answer.content.text, model: answer.model } : { status: "unavailable" };
  }

  async confirm(message: string): Promise<"yes" | "no" | "unavailable"> {
    const { elicitation } = this.#capabilities;
    if (!elicitation || (elicitation.url && !elicitation.form)) return "unavailable";
    const properties = { confirm: { type: "boolean", title: "Go ahead / 确认执行" } } as const;
    const requestedSchema = { type: "object" as const, properties, required: ["confirm"] };
    const question = inputRequired.elicit({ message, requestedSchema });
    const answer = elicited.safeParse(await this.#ask(question, confirmWithinMs)).data;
    if (!answer) return "unavailable";
    return answer.action === "accept" && answer.content?.confirm === true ? "yes" : "no";
  }

  get showsViews(): boolean {
    return Boolean(this.#declared.extensions?.[appsExtension]);
  }

  /** A session can put a question only on a stream. */
  get #capabilities(): ClientCapabilities {
    return this.#call.session && !this.#call.streams ? {} : this.#declared;
  }

  get #declared(): ClientCapabilities {
    const { session } = this.#call;
    if (session) return session.memory.capabilities ?? {};
    const envelope: Record<string, unknown> | undefined = this.#request.envelope;
    return envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? {};
  }

  #tell(send: () => Promise<void>): void {
    // A client that has gone away loses the message; the work goes on.
    if (this.#call.streams) send().catch(() => {});
  }

  /** Answers are filed under a digest of the question, so that a yes never carries over to a different one. */
  async #ask(question: InputRequest, timeout: number, allow?: () => Promise<boolean>): Promise<unknown> {
    const { signal, inputResponses, requestState, send } = this.#request;
    const key = fingerprint(question);
    this.#answers ??= { ...earlierAnswers(requestState<string>()), ...inputResponses };
    if (key in this.#answers) return this.#answers[key];
    if (allow && !(await allow())) this.#answers[key] = null;
    else if (this.#call.session) this.#answers[key] = await send(question, { timeout, signal }).catch(() => null);
    else {
      const round = { inputRequests: { [key]: question }, requestState: JSON.stringify(this.#answers) };
      throw new InputNeeded(inputRequired(round));
    }
    signal.throwIfAborted();
    return this.#answers[key];
  }
}
