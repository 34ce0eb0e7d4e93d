import { expect, test } from "vitest";
import { openDesk, ownerToken } from "../../support/desk.ts";
import { eventually, mailsOut, sending, support } from "../../support/mail.ts";
import { signedIn } from "../../support/pages.ts";

const ticket = { ticket_no: "T1", status: "open", subject: "Kettle leaks", customer_email: "li@example.com" };
const reply = (desk, body = "Sorry!") => desk.call("reply_to_customer", { ticket_no: "T1", body });
const deliveriesOf = async (desk) => (await desk.call("get_ticket_detail", { ticket_no: "T1" })).deliveries;

/** An event in the form that Cloudflare documents. */
const event = (status: string, messageId: string, more = {}) => ({
  type: `cf.email.sending.message.${status}`,
  source: { type: "email.sending", domain: "shop.example" },
  payload: { messageId, sender: support, recipient: "li@example.com", delivery: { status }, ...more },
});

const unknownUser = { delivery: { smtpEnhancedStatusCode: "5.1.1", smtpResponse: "550 No user li@example.com" } };

/** Hands events to the Worker as Cloudflare's queue would. */
async function publish(desk, bodies: unknown[], timestamp = new Date()) {
  const messages = bodies.map((body, n) => ({ id: `${n}`, timestamp, attempts: 1, body }));
  return (await desk.miniflare.getWorker()).queue("ticketdesk-mail-events", messages);
}

async function answeredDesk() {
  const desk = await openDesk({ settings: sending, tickets: [ticket] });
  await reply(desk);
  const [{ messageId }] = await mailsOut(desk, 1);
  return { desk, messageId };
}

test("a reply stays sent when it is delivered, deferred or complained of, and whatever else is in the queue", async () => {
  const { desk, messageId } = await answeredDesk();
  const events = ["deferred", "delivered", "complained"].map((status) => event(status, messageId));
  const result = await publish(desk, [...events, "text", null, { type: "cf.email.sending.message.bounced" }]);
  expect(result).toMatchObject({ outcome: "ok", retryMessages: [] });
  expect(await deliveriesOf(desk)).toMatchObject([{ state: "sent" }]);
});

test.for([
  ["bounced", unknownUser, "It bounced: 5.1.1."],
  ["rejected", { rejection: { reason: "suppressed" } }, "Cloudflare rejected it: suppressed."],
  ["rejected", { rejection: { reason: "li@example.com is bad" } }, "Cloudflare rejected it."],
  ["failed", { failure: { reason: "delivery_failed" } }, "Cloudflare could not deliver it."],
])("a reply that is %s shows as failed on its ticket, and no other does", async ([status, more, error]) => {
  const { desk, messageId } = await answeredDesk();
  await reply(desk, "Any news?");
  await mailsOut(desk, 2);
  for (const id of [messageId, messageId.slice(1, -1)]) {
    expect(await publish(desk, [event(status, id, more)])).toMatchObject({ outcome: "ok", retryMessages: [] });
  }
  expect(await deliveriesOf(desk)).toMatchObject([{ state: "sent" }, { state: "failed", error }]);
  expect(await (await signedIn(desk)).text("/tickets/T1")).toContain(error);
});

test.for([
  ["E_DAILY_LIMIT_EXCEEDED", "queued"],
  ["E_RECIPIENT_SUPPRESSED", "failed"],
])("a reply that Cloudflare refuses with %s is %s", async ([message, state]) => {
  const desk = await openDesk({ settings: sending, tickets: [ticket], now: "2027-01-04T10:00:00Z" });
  await desk.fail({ binding: "EMAIL", message });
  await reply(desk);
  const error = expect.stringContaining(message);
  await eventually(async () => expect(await deliveriesOf(desk)).toMatchObject([{ state, error }]));
});

test("a bounce is offered again if the database fails, or for a while if its mail is unknown", async () => {
  const { desk, messageId } = await answeredDesk();
  const events = [event("bounced", messageId), event("bounced", "<other@shop.example>")];
  await desk.fail({ binding: "DB", matching: "update outbox", times: null });
  expect(await publish(desk, events)).toMatchObject({ outcome: "exception" });
  await desk.heal();
  expect((await publish(desk, events)).retryMessages).toEqual([{ msgId: "1", delaySeconds: 60 }]);
  expect((await publish(desk, events, new Date(Date.now() - 3_600_000))).retryMessages).toEqual([]);
  expect(await deliveriesOf(desk)).toMatchObject([{ state: "failed" }]);
});

test.for([
  [{}, 1],
  [{ MAIL_EVENTS_DOMAIN: "former.example" }, 1],
  [{ MAIL_EVENTS_DOMAIN: "shop.example" }, 0],
  [{ LOCAL_MAIL: "1" }, 0],
  [{ PREVIEW: "1" }, 0],
])("the doctor tells a deployed desk that would not hear of bounces: %j", async ([vars, count]) => {
  const desk = await openDesk({ transport: null, settings: sending, vars });
  const answer = await desk.miniflare.dispatchFetch("https://desk.example/api/doctor/configuration", {
    headers: { authorization: `Bearer ${ownerToken}` },
  });
  expect((await answer.json()).problems.filter((problem) => problem.includes("bounce"))).toHaveLength(count);
});
