import { randomBytes } from "node:crypto";
import * as z from "zod";
import { requireScope } from "../../../model/access/caller.ts";
import { DeskError, forCaller } from "../../../model/errors/desk-error.ts";
import { parseInput } from "../../../model/errors/input.ts";
import { formatInstant } from "../../../model/time/zone.ts";
import { commit } from "../../../store/commit/commit.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { reviseDesk } from "../../../store/desk/row.ts";
import { dispatch, noteOnSending, wakeOutboxWorker, whyAlwaysSilent } from "../../../store/outbox/enqueue.ts";
import { eventTypes } from "../../../store/outbox/webhook-events.ts";
import type { WebhookBacklog } from "../../../store/outbox/webhooks.ts";
import {
  deleteWebhook,
  insertWebhook,
  requeue,
  webhookAt,
  webhooksWithBacklog,
} from "../../../store/outbox/webhooks.ts";
import type { Webhook } from "../../../store/schema/delivery.ts";
import type { Statement } from "../../../store/sql/statement.ts";
import { receiverAddress } from "./address.ts";
import { secretPrefix, webhookPrefix } from "./send.ts";

const maxWebhooks = 10;

const webhookRequest = z.strictObject({
  url: z.string().trim().max(2000),
  events: z
    .array(z.enum(eventTypes, `Use ${eventTypes.join(", ")}.`))
    .min(1)
    .default([...eventTypes]),
});

export interface WebhookView {
  id: string;
  url: string;
  events: string[];
  created_at: string;
}

export interface NewWebhook extends WebhookView {
  secret: string;
  /** Says so if sending is off. */
  note?: string;
}

function viewOf(desk: Desk, { id, url, events, created_at }: Webhook): WebhookView {
  return { id, url, events: JSON.parse(events), created_at: formatInstant(desk.settings.time_zone, created_at) };
}

/** The change log names a webhook by its id alone, as an address may hold a secret. */
function changeWebhooks(desk: Desk, action: string, id: string, statements: Statement[]): Promise<number> {
  const also = [...statements, reviseDesk()];
  return commit(desk, { action, scope: "admin", edits: [], detail: { id }, also });
}

async function requireWebhook(desk: Desk, id: string): Promise<void> {
  requireScope(desk.caller, "admin");
  await desk.checkState();
  if (!desk.state.webhooks.some((webhook) => webhook.id === id)) {
    throw new DeskError("no_webhook", { id });
  }
}

export type ListedWebhook = WebhookView & WebhookBacklog;

export async function listWebhooks(desk: Desk): Promise<{ webhooks: ListedWebhook[] }> {
  requireScope(desk.caller, "admin");
  const [rows] = await desk.read(webhooksWithBacklog());
  return {
    webhooks: rows.map(({ queued, failed, last_error, ...row }) => ({
      ...viewOf(desk, row),
      queued,
      failed,
      last_error,
    })),
  };
}

/** The only time that its secret is shown. */
export async function addWebhook(desk: Desk, request: unknown): Promise<NewWebhook> {
  requireScope(desk.caller, "admin");
  const wanted = parseInput(webhookRequest, request);
  const url = receiverAddress(wanted.url, desk.origin);
  const [[twin]] = await desk.read(webhookAt(url));
  const obstacle = whyAlwaysSilent(desk);
  if (obstacle) throw new DeskError("desk_is_silent", { why: obstacle });
  if (twin) throw new DeskError("webhook_address_taken", { id: twin.id });
  if (desk.state.webhooks.length >= maxWebhooks) {
    throw new DeskError("too_many_webhooks", { most: maxWebhooks });
  }
  const webhook: Webhook = {
    id: webhookPrefix + randomBytes(6).toString("hex"),
    url,
    events: JSON.stringify(eventTypes.filter((type) => wanted.events.includes(type))),
    secret: secretPrefix + randomBytes(32).toString("base64"),
    created_at: desk.now,
  };
  const { id, secret } = webhook;
  await changeWebhooks(desk, "add_webhook", id, [insertWebhook(webhook)]);
  await wakeOutboxWorker(desk.env, id).catch(forCaller);
  return { ...viewOf(desk, webhook), secret, note: noteOnSending(desk) };
}

/** Also drops what was still to be sent to it. */
export async function removeWebhook(desk: Desk, id: string): Promise<{ removed: string }> {
  await requireWebhook(desk, id);
  await changeWebhooks(desk, "remove_webhook", id, deleteWebhook(id));
  return { removed: id };
}

/** Starts afresh on every delivery that a webhook has not taken, under the same ids. */
export async function retryWebhook(desk: Desk, id: string): Promise<{ queued: number }> {
  await requireWebhook(desk, id);
  const [, [row]] = await desk.write(...requeue(id, desk.now));
  dispatch(desk, [{ lane: id }]);
  return { queued: row?.queued ?? 0 };
}
