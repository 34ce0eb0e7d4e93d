import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { answering, mailIn, mailsOut, mime, receiverOn, sending, support } from "../../support/mail.ts";

test("mail in, ticket, reply out, answer in the thread, resolve, rating, and the report changes", async () => {
  const desk = await openDesk({ settings: sending });
  const receiver = await receiverOn(desk);
  const ticket_no = "TD-1";

  await mailIn(desk, mime({ "Message-ID": "<first@example.com>" }));
  expect(await desk.call("get_ticket_detail", { ticket_no })).toMatchObject({
    subject: "Kettle leaks",
    description: "My kettle leaks.",
    customer_name: "Li Na",
    customer_email: "li@example.com",
    channel: "email",
    status: "open",
  });

  await desk.call("add_note", { ticket_no, body: "SECRET: third claim this year" });
  const reply = await desk.call("reply_to_customer", { ticket_no, body: "Where does it leak?", status: "pending" });
  expect(reply.delivery).toBe("queued");
  const [question] = await mailsOut(desk, 1);
  expect(question).toMatchObject({
    from: { name: "Kettle Shop", email: support },
    to: "li@example.com",
    subject: "Re: Kettle leaks",
    text: "Where does it leak?\n\nKettle Shop [#TD-1]\n",
    headers: { "In-Reply-To": "<first@example.com>", References: expect.stringMatching(/ <first@example.com>$/) },
  });

  const quoting = `At the lid.\n\nOn Mon, 4 Jan 2027 at 10:00, Kettle Shop <${support}> wrote:\n> Where does it leak?\n`;
  await mailIn(desk, mime({ ...answering(question), "Message-ID": "<second@example.com>" }, quoting));
  const answered = await desk.call("get_ticket_detail", { ticket_no });
  expect(answered.status).toBe("open");
  expect(answered.messages.at(-1)).toMatchObject({ kind: "customer", author: "Li Na", body: "At the lid." });
  expect(answered.deliveries[0]).toMatchObject({ to: "li@example.com", change_id: reply.change_id, state: "sent" });
  const [original] = (await desk.client.readResource({ uri: answered.received_mail[0].uri })).contents;
  expect(Buffer.from(original.blob, "base64").toString()).toContain(quoting);

  const before = await desk.read("tickets://report");
  expect(await desk.call("update_tickets", { ticket_nos: [ticket_no], status: "resolved" })).toMatchObject({
    rating_requests: 1,
  });
  const [, request] = await mailsOut(desk, 2);
  expect(request.headers).toMatchObject({ "In-Reply-To": "<second@example.com>", "Auto-Submitted": "auto-generated" });
  const [link] = /http\S+/.exec(request.text);
  const rated = await fetch(link, { method: "POST", body: new URLSearchParams({ score: "4", comment: "Quick" }) });
  expect(await rated.text()).toContain("Thank you");
  expect((await desk.call("get_ticket_statistics")).satisfaction).toMatchObject({ average: 4, count: 1 });
  expect(before).not.toMatch(/\b4\.0/);
  expect(await desk.read("tickets://report")).toMatch(/\b4\.0/);

  const events = await receiver.heard(6);
  const { changes } = await desk.call("list_changes", { ticket_no });
  expect(events.map(({ sequence }) => sequence)).toEqual(changes.map(({ change_id }) => change_id).sort());
  expect(events.map(({ data }) => data.action)).toEqual([
    "create",
    "note",
    "reply",
    "customer_message",
    "update",
    "rating",
  ]);
  expect(JSON.stringify([await desk.sentMail(), events])).not.toContain("SECRET");
  expect(JSON.stringify(events) + desk.logs.join()).not.toMatch(/li@example|Li Na|leak|Quick/);
  expect(await desk.read("status://health")).toMatchObject({ status: "ok" });
});
