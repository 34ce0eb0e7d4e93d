import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { answering, checked, mailIn, mailsOut, mime, sending, support, withFiles } from "../../support/mail.ts";

const detailOf = (desk, ticket_no = "TD-1") => desk.call("get_ticket_detail", { ticket_no });
const total = async (desk) => (await desk.call("get_ticket_statistics")).total;
const filesIn = async (desk) => (await (await desk.bindings()).FILES.list()).objects;

/** A desk on which Li's mail has been answered, and the answer. */
async function answered(status = "resolved") {
  const desk = await openDesk({ settings: sending });
  await mailIn(desk, mime({ "Message-ID": "<first@example.com>" }));
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "A new one is on its way to 5 Elm Road.", status });
  return { desk, reply: (await mailsOut(desk, 1))[0] };
}

test("reads GBK and HTML-only mail", async () => {
  const desk = await openDesk();
  const damaged = Buffer.from("cbaebaf8c6c6cbf0", "hex");
  const headers = {
    From: "=?GBK?B?wO7EyA==?= <LI@Example.com>",
    Subject: `=?gb2312?B?${damaged.toString("base64")}?=`,
    "Content-Type": "text/html; charset=gb2312",
  };
  const html = [
    Buffer.from("<html><head><title>x</title><style>p{color:red}</style></head><body><h1>Hi</h1><p>"),
    damaged,
    Buffer.from(`&nbsp;&amp; <a href="https://example.com/p">photo</a></p><script>alert(1)</script>
      <table><tr><td>Order</td><td>A-1</td></tr></table><img src="data:image/png;base64,${"A".repeat(600_000)}">End`),
  ];
  await mailIn(desk, mime(headers, Buffer.concat(html)));
  const ticket = await detailOf(desk);
  expect(ticket).toMatchObject({ subject: "水壶破损", customer_name: "李娜", customer_email: "li@example.com" });
  expect(ticket.description.split(/\s*\n+/)).toEqual([
    "Hi",
    "水壶破损 & photo [https://example.com/p]",
    "Order A-1",
    "End",
  ]);
  expect((await desk.call("search_tickets", { query: "破损" })).total).toBe(1);
});

test("keeps attachments, and a mail whose attachment or text is too large", async () => {
  const desk = await openDesk();
  const files = { "receipt.txt": "Paid", "video.bin": Buffer.alloc(10 * 1024 * 1024 + 1) };
  const source = withFiles({}, "words ".repeat(10_000), files);
  expect(await mailIn(desk, source)).not.toHaveProperty("rejectReason");
  const { attachments, received_mail } = await detailOf(desk);
  const [{ description }] = await desk.sql("select description from tickets");
  expect(attachments).toMatchObject([{ name: "receipt.txt", size: 4 }]);
  expect(description).toMatch(/too long to show.*\n\n.*video\.bin\]$/);
  const download = (uri) => desk.fetch(`/api/attachments/${uri.split("//")[1]}`);
  expect(await (await download(attachments[0].uri)).text()).toBe("Paid");
  expect(source.equals(Buffer.from(await (await download(received_mail[0].uri)).arrayBuffer()))).toBe(true);
  await expect(desk.read(received_mail[0].uri)).rejects.toThrow("Download it");
});

test("stores a redelivery once, also when the copies race, and keeps another mail with its Message-ID", async () => {
  const desk = await openDesk();
  const source = withFiles({ "Message-ID": "<same@example.com>" }, "Look", { "a.txt": "a" });
  await Promise.all([mailIn(desk, source), mailIn(desk, source)]);
  await mailIn(desk, source);
  expect(await total(desk)).toBe(1);
  expect(await filesIn(desk)).toHaveLength(2);

  await mailIn(desk, withFiles({}, "Look", { "b.txt": "b" }));
  await mailIn(desk, mime({ "Message-ID": "<same@example.com>", From: "wu@example.com" }), "wu@example.com");
  expect(await total(desk)).toBe(3);

  const again = () => mailIn(desk, Buffer.concat([Buffer.from("Received: by another.example\r\n"), source]));
  await again();
  await desk.sql("update mails set digest = null");
  await again();
  expect(await total(desk)).toBe(3);
  await mailIn(desk, withFiles({ "Message-ID": "<same@example.com>" }, "Look", { "a.txt": "b" }));
  await mailIn(desk, withFiles({ "Message-ID": "<same@example.com>" }, "Do not refund", { "a.txt": "a" }));
  expect(await total(desk)).toBe(5);
});

test("joins a ticket by its thread, or by its number from its own customer", async () => {
  const { desk, reply } = await answered();
  const ways = [
    { Subject: "Changed", References: reply.headers.References.split(" ")[0] },
    { Subject: "Changed", "In-Reply-To": reply.messageId },
    { Subject: "Changed", "In-Reply-To": "<first@example.com>" },
    { Subject: "回复：td-1的问题", ...checked() },
  ];
  for (const headers of ways) await mailIn(desk, mime(headers));
  await mailIn(desk, mime({ Subject: "Changed", ...checked() }, `Thanks\n\n> ${reply.text.replaceAll("\n", "\n> ")}`));
  expect(await detailOf(desk)).toMatchObject({ message_count: 6, status: "open" });
  await mailIn(desk, mime({ Subject: "TD-10 and XTD-1", ...checked() }));
  expect(await total(desk)).toBe(2);
});

test("keeps strangers and forged senders out of a ticket, and its content away from them", async () => {
  const { desk, reply } = await answered();
  const Subject = "Re: Kettle leaks [#TD-1]";
  const eve = "eve@example.net";
  await mailIn(desk, mime({ Subject, From: eve }), eve);
  await mailIn(desk, mime({ ...answering(reply), From: eve }), eve);
  await mailIn(desk, mime({ Subject }), eve);
  await mailIn(desk, mime({ Subject, "Authentication-Results": "mx.cloudflare.net; spf=softfail" }));
  await mailIn(desk, mime({ Subject, "Reply-To": eve }), eve);
  expect(await detailOf(desk)).toMatchObject({ message_count: 1, status: "resolved" });
  expect(await detailOf(desk, "TD-6")).toMatchObject({ customer_email: eve });

  // Even one who gets into the thread cannot turn its replies elsewhere.
  await mailIn(desk, mime({ ...answering(reply), "Reply-To": eve, Cc: eve }));
  await desk.call("reply_to_customer", { ticket_no: "TD-1", body: "Still 5 Elm Road?" });
  await desk.call("reply_to_customer", { ticket_no: "TD-6", body: "Which order?" });
  const toEve = (await mailsOut(desk, 3)).filter((mail) => JSON.stringify(mail).includes(eve));
  expect(toEve).toMatchObject([{ text: "Which order?\n\nKettle Shop [#TD-6]\n" }]);
});

test("an answer to a merged ticket reaches its survivor", async () => {
  const { desk, reply } = await answered("pending");
  await mailIn(desk, mime({ Subject: "Again" }));
  await desk.call("merge_tickets", { into: "TD-2", ticket_nos: ["TD-1"] });
  await mailIn(desk, mime(answering(reply), "Any news?"));
  const survivor = await detailOf(desk, "TD-2");
  expect(survivor.messages.at(-1)).toEqual(expect.objectContaining({ body: "Any news?" }));
  expect(survivor.messages.at(-1)).not.toHaveProperty("from_ticket");
  expect([survivor.deliveries.length, survivor.received_mail.length]).toEqual([1, 3]);
});

test("automatic replies become notes, reopen nothing and get no answer", async () => {
  const { desk, reply } = await answered();
  const marks = [
    { "Auto-Submitted": "auto-replied" },
    { "Auto-Submitted": "auto-generated" },
    { Precedence: "bulk" },
    { "X-Autoreply": "yes" },
    { "X-QQ-AUTO-REPLY": "true" },
  ];
  for (const mark of marks) await mailIn(desk, mime({ ...answering(reply), ...mark }, "I am away."));
  const { status, messages } = await detailOf(desk);
  expect([status, ...messages.map(({ kind }) => kind)]).toEqual(["resolved", "reply", ...marks.map(() => "note")]);
  expect((await mailIn(desk, mime(marks[0]))).rejectReason).toMatch("automatic reply");
  expect(await total(desk)).toBe(1);
  await mailsOut(desk, 1);
});

test("a program's mail opens a ticket that can be answered only if it names a customer", async () => {
  const desk = await openDesk({ settings: sending });
  const program = { From: "noreply@pay.example", "Auto-Submitted": "auto-generated" };
  await mailIn(desk, mime(program), program.From);
  await mailIn(desk, mime({ ...program, From: support, "Reply-To": "Wu <wu@example.com>" }), program.From);
  expect(await detailOf(desk)).toMatchObject({ customer_email: null, tags: ["automatic"] });
  expect(await detailOf(desk, "TD-2")).toMatchObject({ customer_email: "wu@example.com", customer_name: "Wu" });
});

test("a contact form that names no customer opens a ticket, whose replies say that they reach nobody", async () => {
  const desk = await openDesk({ settings: sending });
  for (const From of [support, "no-reply@forms.example"]) await mailIn(desk, mime({ From }), From);
  for (const ticket_no of ["TD-1", "TD-2"]) {
    expect(await desk.call("reply_to_customer", { ticket_no, body: "Hi" })).toMatchObject({ delivery: "not_sent" });
  }
});

test("a contact form's own address lets no customer into another's ticket", async () => {
  const desk = await openDesk();
  const From = "form@shop.example";
  await mailIn(desk, mime({ From }), From);
  await mailIn(desk, mime({ From, "Reply-To": "wu@example.com", Subject: "TD-1", ...checked("dmarc=pass") }), From);
  expect(await detailOf(desk, "TD-2")).toMatchObject({ customer_email: "wu@example.com" });
});

test("an answer joins from the ticket's new address, and from a mailbox without its subaddress", async () => {
  const { desk, reply } = await answered();
  await desk.call("update_tickets", { ticket_nos: ["TD-1"], customer_email: "Na+shop@example.org" });
  await mailIn(desk, mime({ ...answering(reply), From: "na@example.org" }), "na@example.org");
  expect(await detailOf(desk)).toMatchObject({ message_count: 2, status: "open" });
});

test("no mail is taken for a program's by its subject", async () => {
  const { desk, reply } = await answered();
  await mailIn(desk, mime({ Subject: "Out of office: please deliver next door" }));
  await mailIn(desk, mime({ ...answering(reply), Subject: "请勿自动回复：水壶漏水" }));
  expect(await detailOf(desk, "TD-2")).toMatchObject({ customer_email: "li@example.com" });
  expect(await detailOf(desk)).toMatchObject({ status: "open", messages: [{}, { kind: "customer" }] });
});

test("a postmaster's bounce in plain words marks its delivery as failed", async () => {
  const { desk, reply } = await answered();
  await mailIn(desk, mime({ From: "PostMaster@example.com" }, `退信\nMessage-ID: ${reply.messageId}`), "<>");
  expect((await detailOf(desk)).deliveries).toMatchObject([{ state: "failed" }]);
});

test("a bounce marks its delivery as failed, and a notice of delay does not", async () => {
  const { desk, reply } = await answered();
  const report = (action) =>
    mime(
      {
        From: "MAILER-DAEMON@mx.example.com",
        "Content-Type": "multipart/report; report-type=delivery-status; boundary=b",
      },
      `--b\r\n\r\nNo such user.\r\n--b\r\nContent-Type: message/delivery-status\r\n\r\nAction: ${action}\r\n` +
        `--b\r\nContent-Type: text/rfc822-headers\r\n\r\nReferences: ${reply.headers.References}\r\n--b--\r\n`,
    );
  await mailIn(desk, report("delayed"), "<>");
  expect((await detailOf(desk)).deliveries).toMatchObject([{ state: "sent" }]);
  await mailIn(desk, report("failed"), "<>");
  const ticket = await detailOf(desk);
  expect(ticket).toMatchObject({ status: "resolved", deliveries: [{ state: "failed", error: "It bounced." }] });
  expect(ticket.messages.at(-1)).toMatchObject({ kind: "note", body: "[Bounce] No such user." });
  expect(await desk.read("status://health")).toMatchObject({ deliveries: { failures: [{ ticket_no: "TD-1" }] } });
});

test("rejects what it cannot read, with a reason, and keeps whatever it can", async () => {
  const desk = await openDesk();
  const nested = Array.from(
    { length: 40 },
    (_, n) => `--b${n}\r\nContent-Type: multipart/mixed; boundary=b${n + 1}\r\n\r\n`,
  );
  const tooDeep = mime({ "Content-Type": "multipart/mixed; boundary=b0" }, nested.join(""));
  expect((await mailIn(desk, tooDeep)).rejectReason).toMatch("could not be read");
  expect((await mailIn(desk, mime({ From: "nobody" }))).rejectReason).toMatch("needs a From");
  expect([await total(desk), await filesIn(desk)]).toEqual([0, []]);

  await mailIn(desk, mime({ Subject: null }, ""));
  expect(await detailOf(desk)).toMatchObject({ subject: "(no subject)", description: "(no text)" });
  await mailIn(desk, mime({}, Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))));
  await mailIn(desk, mime({ "Content-Type": "text/html" }, `Deep${"<blockquote>".repeat(100_000)}`));
  expect((await detailOf(desk, "TD-3")).description).toMatch(/^Deep.*too long to show/s);
});

test.for([{ binding: "DB", matching: "insert into mails" }, { binding: "FILES" }])(
  "does not accept a mail while $binding fails",
  async (fault) => {
    const desk = await openDesk();
    const source = mime();
    await desk.fail(fault);
    expect(await mailIn(desk, source)).toMatchObject({ outcome: "exception" });
    expect(await filesIn(desk)).toEqual([]);
    await mailIn(desk, source);
    expect(await total(desk)).toBe(1);
  },
);

test("leaves no copy of a mail behind while D1 is down", async () => {
  const desk = await openDesk();
  await desk.fail({ binding: "DB", times: Infinity });
  expect(await mailIn(desk, mime())).toMatchObject({ outcome: "exception" });
  expect(await filesIn(desk)).toEqual([]);
});

test("a public demo takes no mail", async () => {
  const desk = await openDesk({ vars: { PUBLIC_READ: "1" } });
  await desk.sql("update desk set demo = 1");
  expect((await mailIn(desk, mime())).rejectReason).toMatch("public demo");
});
