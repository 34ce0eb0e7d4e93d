import { expect, test } from "vitest";
import { cleanText, outgoingText } from "../../../src/model/text.ts";
import { refusePlaceholders } from "../../../src/model/tickets/placeholders.ts";
import { openDesk } from "../../support/desk.ts";
import { eventually, sending } from "../../support/mail.ts";
import { signedIn } from "../../support/pages.ts";

const desk = await openDesk({ settings: sending });
const owner = await signedIn(desk);

let opened = 0;
async function open(fields = {}) {
  const ticket = { subject: `Kettle ${++opened}`, description: "Refund me", customer_email: "li@example.com" };
  return (await desk.call("create_ticket", { ...ticket, ...fields })).ticket_no;
}
const detail = (ticket_no) => desk.call("get_ticket_detail", { ticket_no });
const writes = (ticket_no, body = "Do not refund") =>
  desk.fetch(`/api/tickets/${ticket_no}/messages`, { json: { body } });
const reply = (ticket_no, more = {}) => desk.call("reply_to_customer", { ticket_no, body: "Refunded", ...more });
const resolve = (more) => desk.call("update_tickets", { status: "resolved", ...more });
const mailsAbout = (ticket_no) =>
  desk.sql(
    "select recipient from outbox join tickets on tickets.id = ticket_id where ticket_no = ? order by change_id",
    ticket_no,
  );

/** The messages and the mark that a refusal gives. */
async function news(refused: Promise<unknown>) {
  const { message } = await refused.then(
    () => expect.unreachable("It was accepted"),
    (error) => error,
  );
  const { seen, messages } = JSON.parse(message.slice(message.indexOf("\n")));
  return { seen, bodies: messages.map(({ body }) => body) };
}

/** The hidden fields of a form on a page. */
function formIn(html: string, intent: string) {
  const form = html.split("<form").find((form) => form.includes(`name="intent" value="${intent}"`));
  return Object.fromEntries(
    form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g).map(([, name, value]) => [name, value]),
  );
}

test("a reply with an old mark is refused, with what came since and the new mark", async () => {
  const ticket = await open();
  const { seen } = await detail(ticket);
  await desk.call("add_note", { ticket_no: ticket, body: "Internal" });
  expect((await detail(ticket)).seen).toBe(seen);
  await writes(ticket);
  const refusal = await news(reply(ticket, { seen, status: "resolved" }));
  expect(refusal).toEqual({ bodies: ["Do not refund"], seen: (await detail(ticket)).seen });
  expect([await mailsAbout(ticket), (await detail(ticket)).status]).toEqual([[], "open"]);

  const sent = await reply(ticket, { seen: refusal.seen, body: "Kept" });
  expect(sent).toMatchObject({ to: "li@example.com", seen: (await detail(ticket)).seen });
  expect(await reply(ticket, { seen: refusal.seen, body: "Kept" })).toEqual({ ...sent, repeated: true });
  expect((await news(reply(ticket, { seen: refusal.seen }))).bodies).toEqual(["Kept"]);
  await expect(reply(await open(), { seen: sent.seen })).rejects.toThrow(/seen is not from/);
});

test("without a mark, one unanswered message passes and two do not", async () => {
  const ticket = await open();
  await writes(ticket);
  expect((await news(reply(ticket))).bodies).toEqual(["Refund me", "Do not refund"]);
  const blind = await desk.connect("session", { token: await desk.token("blind", ["reply"]) });
  const refused = blind.call("reply_to_customer", { ticket_no: ticket, body: "Hi" });
  await expect(refused).rejects.toThrow(/2 unanswered messages on "TD-\d+". Reading them needs the "read" scope.$/);
  await reply(ticket, { seen: (await detail(ticket)).seen });
  await writes(ticket, "Thanks");
  expect(await reply(ticket, { body: "Welcome" })).toMatchObject({ delivery: "queued" });
});

test("what a merge brings is new, however old it is", async () => {
  const [duplicate, survivor] = [await open({ description: "Wrong size" }), await open()];
  await writes(duplicate);
  const { seen } = await reply(survivor);
  await desk.call("merge_tickets", { into: survivor, ticket_nos: [duplicate] });
  const bodies = ["Wrong size", "Do not refund"];
  expect((await news(reply(duplicate, { body: "Done" }))).bodies).toEqual(bodies);
  const refusal = await news(resolve({ ticket_nos: [survivor], seen }));
  expect(refusal.bodies).toEqual(bodies);
  await reply(duplicate, { body: "Done", seen: refusal.seen });
  expect(await resolve({ ticket_nos: [survivor] })).toMatchObject({ updated: 1 });
});

test("no reply or resolve that races with a message buries it", async () => {
  for (let round = 0; round < 4; round++) {
    const ticket = await open();
    const { seen } = await detail(ticket);
    const finish = round % 2 ? reply(ticket, { seen, status: "resolved" }) : resolve({ ticket_nos: [ticket], seen });
    await Promise.allSettled([finish, writes(ticket)]);
    const { status, messages } = await detail(ticket);
    expect([status, messages.at(-1).body]).toEqual(["open", "Do not refund"]);
  }
});

test("resolving is guarded by number, by matching and over HTTP, and other edits are not", async () => {
  const ticket = await open({ product: "Lid" });
  const { seen } = await detail(ticket);
  await writes(ticket);
  for (const aim of [{ ticket_nos: [ticket] }, { matching: { product: "Lid" }, status: "closed" }]) {
    expect((await news(resolve(aim))).bodies).toContain("Do not refund");
  }
  const patch = async (json) => (await desk.fetch(`/api/tickets/${ticket}`, { method: "PATCH", json })).status;
  expect(await patch({ status: "resolved" })).toBe(409);
  expect(await patch({ status: "pending", seen })).toBe(409);
  expect(await patch({ priority: "high", seen })).toBe(200);
  expect(await patch({ status: "resolved", seen: (await detail(ticket)).seen })).toBe(200);
  expect(await patch({ status: "closed" })).toBe(200);
});

test("a backlog is cleared by a dry run that names the unanswered, until another message comes", async () => {
  const ticket_nos = [await open(), await open(), await open()];
  for (const ticket of ticket_nos.slice(1)) await writes(ticket);
  await expect(resolve({ ticket_nos })).rejects.toThrow(`"${ticket_nos[1]}", "${ticket_nos[2]}" each have`);
  const { unanswered, confirm } = await resolve({ ticket_nos, dry_run: true });
  expect(unanswered).toEqual(ticket_nos.slice(1).map((ticket_no) => ({ ticket_no, count: 2, last: "Do not refund" })));
  await writes(ticket_nos[2], "Wait");
  await expect(resolve({ ticket_nos, confirm })).rejects.toThrow(/have changed since its dry run/);
  const again = await resolve({ ticket_nos, dry_run: true });
  expect(await resolve({ ticket_nos, confirm: again.confirm })).toMatchObject({ updated: 3 });
});

test("a page that is out of date comes back with the new message and the draft, and then sends", async () => {
  const ticket = await open();
  const path = `/tickets/${ticket}`;
  const page = await owner.text(path);
  await writes(ticket);
  expect((await owner.post(path, { ...formIn(page, "edit"), status: "resolved" })).status).toBe(409);
  const refused = await owner.post(path, { ...formIn(page, "reply"), body: "My draft" }, { "accept-language": "zh" });
  const back = await refused.text();
  expect(back).toMatch(/Do not refund.*可能还没读过.*My draft<\/textarea>/s);
  expect(await mailsAbout(ticket)).toEqual([]);
  const sent = await owner.post(path, { ...formIn(back, "reply"), body: "My draft" });

  await eventually(async () => expect((await detail(ticket)).deliveries).toMatchObject([{ state: "sent" }]));
  const after = await owner.text(sent.headers.get("location"));
  expect(after).toMatch(/its e-mail only goes to a file.*Not e-mailed: local desk.*asks the customer for a rating/s);
  expect(after).not.toMatch(/It is e-mailed|>Sent</);
  expect(await owner.text("/settings")).toContain("only goes to a file");
  const resolved = await owner.post(path, { ...formIn(after, "edit"), status: "resolved" });
  expect(await owner.text(resolved.headers.get("location"))).toContain("the request for a rating");
});

test("a reply goes again once its address is corrected, also from a form that was gone back to", async () => {
  const ticket = await open({ customer_email: "lu@example.com" });
  const correct = (customer_email) => desk.call("update_tickets", { ticket_nos: [ticket], customer_email });
  await reply(ticket);
  await correct("lo@example.com");
  expect(await reply(ticket)).toMatchObject({ to: "lo@example.com" });
  expect(await reply(ticket)).toMatchObject({ to: "lo@example.com", repeated: true });

  const path = `/tickets/${ticket}`;
  const form = { ...formIn(await owner.text(path), "reply"), body: "Hello" };
  await owner.post(path, form);
  await correct("li@example.com");
  const back = await (await owner.post(path, form)).text();
  expect(back).toContain("Nothing went to the new address");
  await owner.post(path, { ...formIn(back, "reply"), body: "Hello" });
  expect((await mailsAbout(ticket)).map(({ recipient }) => recipient.slice(0, 2))).toEqual(["lu", "lo", "lo", "li"]);
  expect(await desk.sql("select 1 from receipts where result like '%@%'")).toEqual([]);
});

test("a reply that was never mailed stays marked", async () => {
  const ticket = await open({ customer_email: undefined });
  expect(await reply(ticket)).toMatchObject({ delivery: "not_sent", to: null });
  await desk.call("update_tickets", { ticket_nos: [ticket], customer_email: "li@example.com" });
  expect((await detail(ticket)).messages).toMatchObject([{ not_mailed: "not_sent" }]);
  expect(await owner.text(`/tickets/${ticket}`)).toContain(">Not e-mailed<");
});

test("an unfilled placeholder is refused, and other brackets are not", async () => {
  await expect(reply(await open(), { body: "Order {{order_no}}" })).rejects.toThrow('"{{order_no}}" is an unfilled');
  for (const body of [
    "{{ customer.name }}",
    "｛｛订单号｝｝",
    "{{}}",
    "Hi {customer_name}",
    "[Your Name]",
    "[insert date]",
  ]) {
    expect(() => refusePlaceholders(body)).toThrow(/unfilled placeholder/);
  }
  for (const body of ['{"a":{"b":1}}', "Sizes {S, M} [see photo]", "【订单号】123", "{{".repeat(25_000)]) {
    expect(() => refusePlaceholders(body)).not.toThrow();
  }
});

test("text keeps the invisible characters that its spelling needs", () => {
  for (const word of ["می\u200Cخواهم", "iPhone\u200Cها", "क्\u200Dष", "ශ්\u200Dරී", "👩\u200D💻"]) {
    expect([cleanText(word), outgoingText(word)]).toEqual([word, word]);
  }
  expect(outgoingText("שלום\u200F 12 葛\u{E0100}\0\u202E\u{E0041}")).toBe("שלום\u200F 12 葛\u{E0100}");
  expect(cleanText("a\u200C\u200Db\u200F")).toBe("ab");
});
