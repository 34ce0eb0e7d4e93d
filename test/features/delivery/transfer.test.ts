import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { damageIn } from "../../support/doctor.ts";
import { importFile, undoImport } from "../../support/import.ts";
import { checked, eventually, mailIn, mailsOut, mime, receiverOn, sending, withFiles } from "../../support/mail.ts";
import { placesHolding } from "../../support/traces.ts";
import { backupOf, restore } from "../../support/transfer.ts";

// The index stores a word less the start that it shares with the word before, so it is the end that is looked for.
const trace = "xylophagq";
const marker = `zz${trace}`;
const address = `${marker}@example.com`;

test("erasing a customer leaves nothing of them in the outbox or in raw mail", async () => {
  const desk = await openDesk({ settings: sending });
  const receiver = await receiverOn(desk, { events: ["ticket.deleted"] });
  const theirs = (n, more = {}) => ({ From: `${marker} <${address}>`, "Message-ID": `<${marker}${n}@mail>`, ...more });
  await mailIn(desk, withFiles(theirs(1, { Subject: marker }), marker, { [`${marker}.txt`]: marker }), address);
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: `Dear ${marker}` });
  await mailsOut(desk, 1);
  await desk.fail({ binding: "EMAIL", times: Infinity, matching: address });
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: `Still queued for ${marker}` });

  // Li's first mail names them, and Li's ticket is filed under them for a while.
  await mailIn(desk, mime({ Cc: address }));
  await mailIn(desk, mime({ Subject: "TD-2", ...checked() }, "Li again"));
  await desk.call("update_tickets", { ticket_nos: ["TD-2"], customer_email: address });
  const { seen } = await desk.call("get_ticket_detail", { ticket_no: "TD-2" });
  await desk.call("reply_to_customer", { ticket_no: "TD-2", body: "Sent astray", seen });
  const [{ id }] = await desk.sql("select id from outbox where ticket_id = 2 and lane = 'mail'");
  const late = theirs(2, { "In-Reply-To": `<${id}@shop.example>` });
  await mailIn(desk, withFiles(late, marker, { "late.txt": marker }), address);
  await desk.call("update_tickets", { ticket_nos: ["TD-2"], customer_email: "li@example.com" });
  expect(await placesHolding(desk, trace)).toEqual(expect.arrayContaining(["R2 attachments", "mails", "outbox"]));

  await desk.fetch("/api/erasures", { json: { customers: [address], confirm: true } });
  await desk.jobsDone();
  expect(await placesHolding(desk, trace)).toEqual([]);
  const kept = await desk.call("get_ticket_detail", { ticket_no: "TD-2" });
  expect(kept.messages.map(({ body }) => body)).toEqual(["Li again", "Sent astray", "[erased]"]);
  expect([kept.received_mail.length, kept.attachments, kept.deliveries]).toEqual([1, undefined, undefined]);
  expect((await (await desk.bindings()).FILES.list()).objects).toHaveLength(1);
  expect(await damageIn(desk)).toEqual({});
  expect(await receiver.heard(1)).toMatchObject([{ type: "ticket.deleted", data: { ticket_no: "TD-1" } }]);
});

test("a restored desk has its raw mail and its threads, and sends nothing by itself", async () => {
  const desk = await openDesk({ settings: sending });
  const { secret } = await receiverOn(desk);
  const source = mime({ "X-Only-Here": marker });
  await mailIn(desk, source);
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "Sent" });
  const [reply] = await mailsOut(desk, 1);
  await desk.fail({ binding: "EMAIL", times: Infinity });
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "Queued" });
  await eventually(async () => expect((await desk.read("status://health")).deliveries.retrying).toBe(1));

  const copy = await openDesk();
  const receiver = await receiverOn(copy);
  expect(await restore(copy, await backupOf(desk))).toMatchObject({ status: "done" });
  expect([await placesHolding(copy, marker), await placesHolding(copy, secret)]).toEqual([["R2 attachments"], []]);
  const { deliveries, received_mail } = await copy.call("get_ticket_detail", { ticket_no: "TD-1" });
  expect(deliveries.map(({ state }) => state)).toEqual(["failed", "sent"]);
  expect(await (await copy.fetch(`/api/attachments/${received_mail[0].uri.split("//")[1]}`)).text()).toBe(`${source}`);

  await copy.call("reply_to_customer", { ticket_no: "TD-1", body: "Tried on the copy" });
  expect(await copy.sql("select id from outbox where lane != 'mail' or state = 'queued'")).toEqual([]);

  await copy.fetch("/api/settings", { method: "PATCH", json: { sending: true } });
  await mailIn(copy, source);
  await mailIn(copy, mime({ Subject: "Changed", "In-Reply-To": reply.messageId }));
  expect(await receiver.heard(1)).toMatchObject([{ data: { ticket_no: "TD-1", action: "customer_message" } }]);
  await mailsOut(copy, 0);
});

test("imports, their undos and restores owe no mail and no webhook", async () => {
  const file = (status) => `id,subject,status,email,Answer\n1,kettle,${status},li@example.com,It is ${status}`;
  const options = { map: ["Answer=replies"] };
  const [desk, copy] = [await openDesk({ settings: sending }), await openDesk({ settings: sending })];
  await Promise.all([receiverOn(desk), receiverOn(copy)]);
  expect(await importFile(desk, file("open"), options)).toMatchObject({ created: 1, messages: 1 });
  const { job_id } = await importFile(desk, file("solved"), options);
  expect(await restore(copy, await backupOf(desk))).toMatchObject({ status: "done" });
  expect(await undoImport(desk, job_id)).toMatchObject({ restored: 1 });
  for (const one of [desk, copy])
    expect([await one.sql("select * from outbox"), await one.sentMail()]).toEqual([[], []]);
});
