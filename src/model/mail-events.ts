import * as z from "zod";

/** Cloudflare's events for a mail that it took and could not deliver. A deferred one may still arrive. */
const failures = {
  "message.bounced": "It bounced",
  "message.rejected": "Cloudflare rejected it",
  "message.failed": "Cloudflare could not deliver it",
};

export const failureEvents = Object.keys(failures) as (keyof typeof failures)[];

/** Only codes are kept, as a mail server's own words may name the recipient. */
const code = (pattern: RegExp) => z.string().regex(pattern).optional().catch(undefined);

const mailEvent = z.object({
  type: z.string(),
  payload: z.object({
    messageId: z.string(),
    delivery: z.object({ smtpEnhancedStatusCode: code(/^\d\.\d{1,3}\.\d{1,3}$/) }).nullish(),
    rejection: z.object({ reason: code(/^[a-z_]{1,40}$/) }).nullish(),
  }),
});

export interface MailFailure {
  message_id: string;
  error: string;
}

export const bareMessageId = (id: string): string => id.replace(/^<|>$/g, "");

/** Cloudflare publishes events for each sending domain apart. */
export const domainOfSender = (address: string): string => new URL(`https://${address.split("@")[1]}`).hostname;

/** Undefined for anything but the event of a mail that failed. */
export function failureIn(body: unknown): MailFailure | undefined {
  const event = mailEvent.safeParse(body).data;
  const name = failureEvents.find((name) => event?.type === `cf.email.sending.${name}`);
  if (!event || !name) return undefined;
  const { messageId, delivery, rejection } = event.payload;
  const reason = rejection?.reason ?? delivery?.smtpEnhancedStatusCode;
  return { message_id: bareMessageId(messageId), error: `${failures[name]}${reason ? `: ${reason}` : ""}.` };
}
