import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { mailIn, mailsOut, mime, sending } from "../../support/mail.ts";

const desk = await openDesk({ settings: sending });
const writer = await desk.connect("session", { token: await desk.token("triage", ["write"]) });
const lure = "Pay at evil.example";
const li = { customer_email: "li@example.com" };
const update = (caller, ticket, patch) => caller.call("update_tickets", { ticket_nos: [ticket], ...patch });

async function mailed(Subject: string, From = "li@example.com") {
  await mailIn(desk, mime({ Subject, From }), From);
  return (await desk.sql("select ticket_no from tickets order by id desc limit 1"))[0].ticket_no;
}

let sent = 0;
async function subjectOfReply(ticket_no: string) {
  const { seen } = await desk.call("get_ticket_detail", { ticket_no });
  await desk.call("reply_to_customer", { ticket_no, seen, body: `می\u200Cخواهم ${++sent}` });
  const mail = (await mailsOut(desk, sent)).at(-1);
  expect(JSON.stringify(mail)).not.toContain("evil");
  expect(mail.text).toContain("می\u200Cخواهم");
  return mail.subject;
}

test("a subject is mailed if the customer or somebody who may reply wrote it", async () => {
  const ticket = await mailed("Kettle leaks");
  await update(writer, ticket, { subject: lure });
  expect(await subjectOfReply(ticket)).toBe("Re: Kettle leaks");
  const { change_id } = await update(desk, ticket, { subject: "Your kettle" });
  expect(await subjectOfReply(ticket)).toBe("Re: Your kettle");
  await desk.call("undo_change", { change_id });
  expect(await subjectOfReply(ticket)).toBe("Re: Kettle leaks");
  await update(desk, ticket, { customer_email: "na@example.com" });
  expect(await subjectOfReply(ticket)).toBe("Re: Kettle leaks");
  await update(desk, ticket, { subject: "Order {{order_no}}" });
  expect(await subjectOfReply(ticket)).toBe("Re: Your request");
});

test("a ticket that a writer created, merged or readdressed carries none of their words", async () => {
  const { ticket_no } = await writer.call("create_ticket", {
    subject: lure,
    description: lure,
    customer_name: lure,
    ...li,
  });
  expect(await subjectOfReply(ticket_no)).toBe("Re: Your request");
  await writer.call("merge_tickets", { into: ticket_no, ticket_nos: [await mailed("Lid is loose")] });
  expect(await subjectOfReply(ticket_no)).toBe("Re: Lid is loose");

  const planted = await mailed(lure, "eve@example.net");
  await update(writer, planted, li);
  expect(await subjectOfReply(planted)).toBe("Re: Your request");
});
