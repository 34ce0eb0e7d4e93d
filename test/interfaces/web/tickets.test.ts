import { expect, test } from "vitest";
import { openDesk, ownerToken } from "../../support/desk.ts";
import { mailsOut, sending } from "../../support/mail.ts";
import { fillWith, markup, signedIn } from "../../support/pages.ts";

const ticket = { ticket_no: "T1", status: "open", subject: "Kettle leaks", assignee: "Mei", tags: ["a, b", "vip"] };
const listedIn = (page) => [...page.matchAll(/class="subject" href="\/tickets\/([^"]+)"/g)].map(([, number]) => number);

test("markup shows as text on every page, under a policy that runs nothing inline", async () => {
  const desk = await openDesk();
  const owner = await signedIn(desk);
  for (const path of await fillWith(desk, markup)) {
    const response = await owner.send(path);
    const page = await response.text();
    expect([path, response.status, page.includes("&lt;img src=x")]).toEqual([path, 200, true]);
    expect(page).not.toMatch(/<img src=x|<script>| style=/);
    expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(response.headers.get("cache-control")).toContain("no-store");
  }
});

test("a list is what search_tickets gives, page by page", async () => {
  const tickets = Array.from({ length: 70 }, (_, n) => ({ subject: `Kettle ${n}`, priority: n % 2 ? "high" : "low" }));
  const desk = await openDesk({ tickets });
  const owner = await signedIn(desk);
  const first = await owner.text("/tickets?query=kettle&priority=高&status=&lang=zh");
  const second = await owner.text(/href="([^"]+)" rel="next"/.exec(first)[1].replaceAll("&amp;", "&"));
  const found = await desk.call("search_tickets", { query: "kettle", priority: "high", limit: 100 });
  expect([...listedIn(first), ...listedIn(second)]).toEqual(found.tickets.map(({ ticket_no }) => ticket_no));
  expect(first).toContain("35 张工单");

  const refused = await owner.send("/tickets?query=kettle&period=soon");
  expect([refused.status, await refused.text()]).toEqual([400, expect.stringMatching(/value="kettle".*role="alert"/s)]);
});

test("a common word is counted in full only on request", async () => {
  const subjects = [...Array(1000).fill("Kettle lid"), ...Array(500).fill("Kettle")];
  const desk = await openDesk({ tickets: subjects.map((subject) => ({ subject, priority: "low" })) });
  const owner = await signedIn(desk);
  const quick = await desk.measure(() => owner.text("/tickets?query=kettle"));
  expect(quick.result).toContain("<h2>More than 1,000 tickets</h2>");
  const whole = await desk.measure(() =>
    owner.text(/href="([^"]+)">Count them all/.exec(quick.result)[1].replaceAll("&amp;", "&")),
  );
  expect(whole.result).toContain("<h2>1,500 tickets</h2>");
  expect(listedIn(whole.result)).toEqual(listedIn(quick.result));
  expect(quick.rowsRead).toBeLessThan(whole.rowsRead - 400);
  expect(await owner.text("/tickets?query=lid")).toContain("<h2>1,000 tickets</h2>");
  expect(await owner.text("/tickets?query=kettle&priority=low")).toContain("<h2>1,500 tickets</h2>");
});

test("a form that is sent twice writes once, and one that fails keeps its text", async () => {
  const desk = await openDesk({ tickets: [ticket] });
  const owner = await signedIn(desk);
  const reply = { intent: "reply", nonce: "1", body: "Sorry.\r\nWe send a new one.", status: "pending" };
  await Promise.all([owner.post("/tickets/T1", reply), owner.post("/tickets/T1", reply)]);

  const note = { intent: "note", nonce: "2", body: "\nCall <them>" };
  await desk.fail({ binding: "DB", matching: "insert into receipts" });
  const failed = await owner.post("/tickets/T1", note);
  expect([failed.status, await failed.text()]).toEqual([
    503,
    expect.stringMatching(/value="2".*>\n\nCall &lt;them&gt;</s),
  ]);
  await desk.fail({ binding: "DB", matching: "from tickets", times: Infinity });
  expect(await (await owner.post("/tickets/T1", note)).text()).toContain("Call &lt;them&gt;");
  await desk.heal();
  await owner.post("/tickets/T1", note);
  const { status, messages } = await desk.call("get_ticket_detail", { ticket_no: "T1" });
  expect([status, ...messages.map(({ body }) => body)]).toEqual(["pending", "Sorry.\nWe send a new one.", note.body]);
});

test("an edit changes only what the person changed, and a refused one keeps it", async () => {
  const desk = await openDesk({ tickets: [ticket] });
  const owner = await signedIn(desk);
  await desk.call("update_tickets", { ticket_nos: ["T1"], status: "pending", add_tags: ["late"] });
  const edit = `intent=edit&status=open&was_status=open&assignee=&was_assignee=Mei&product=Lamp&was_product=
    &was_tag=a, b&was_tag=vip&tag=vip&add_tags=破损，gift`.replace("\n    ", "");
  const refused = await (
    await owner.post("/tickets/T1", `${edit}&customer_email=li at home&was_customer_email=`)
  ).text();
  for (const kept of ['value="li at home"', 'value="Lamp"', 'value="破损，gift"', "Write an address"])
    expect(refused).toContain(kept);
  await owner.post("/tickets/T1", edit);
  const edited = await desk.call("get_ticket_detail", { ticket_no: "T1" });
  expect(edited).toMatchObject({ status: "pending", assignee: null, product: "Lamp", customer_email: null });
  expect(edited.tags.toSorted()).toEqual(["gift", "late", "vip", "破损"]);
});

test("a ticket's page says where a reply will go, and how its e-mail fared", async () => {
  const desk = await openDesk({ tickets: [{ ...ticket, customer_email: "li@example.com" }] });
  const owner = await signedIn(desk);
  const reply = async (body) =>
    owner.text((await owner.post("/tickets/T1", { intent: "reply", body })).headers.get("location"));
  expect(await reply("One")).toMatch(/was not e-mailed.*This desk sends no e-mail/s);
  await owner.post("/settings", { intent: "mail", sender: sending.mail.sender });
  expect(await reply("Two")).toContain("the e-mail for li@example.com only goes to a file");
  await mailsOut(desk, 1);
  expect(await owner.text("/tickets/T1")).toContain('<span class="badge warn">Written to a file</span>');
  const headers = { authorization: `Bearer ${ownerToken}` };
  const deployed = await desk.miniflare.dispatchFetch("https://desk.example/tickets/T1", { headers });
  expect(await deployed.text()).toMatch(/It is e-mailed to li@example\.com.*"badge good">Sent</s);
  await desk.sql("update outbox set state = 'failed', error = 'No such mailbox'");
  expect(await owner.text("/tickets/T1")).toMatch(/has not received it.*No such mailbox/s);
});

test("5,000 issue types do not swell a page", async () => {
  const desk = await openDesk({ transport: null, tickets: [ticket] });
  for (let from = 0; from < 5000; from += 1000) {
    await desk.seed(Array.from({ length: 1000 }, (_, n) => ({ status: "open", issue_type: `Type ${from + n}` })));
  }
  const owner = await signedIn(desk);
  for (const path of ["/tickets", "/tickets?issue_type=Type 4999", "/tickets/T1"]) {
    const response = await owner.send(path);
    expect([response.status, (await response.text()).length < 25_000]).toEqual([200, true]);
  }
});

test("the form for a new ticket keeps what was typed when refused, and creates one when sent twice", async () => {
  const desk = await openDesk();
  const owner = await signedIn(desk);
  const form = {
    intent: "create",
    nonce: "n",
    subject: "Rang about a lid",
    body: markup,
    priority: "high",
    order_no: " ",
  };
  const refused = await owner.post("/new-ticket", { ...form, customer_email: "li" });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/value="Rang about a lid".*&lt;img src=x.*value="li".*"high" selected/s);
  await owner.post("/new-ticket", form);
  const created = (await owner.post("/new-ticket", form)).headers.get("location");
  expect(await owner.text(created)).toContain("The ticket is created.");
  expect(await desk.sql("select subject, description, priority, order_no from tickets")).toEqual([
    { subject: form.subject, description: markup, priority: "high", order_no: null },
  ]);
  expect(await owner.text("/tickets")).toContain("/new-ticket");
  expect(await (await signedIn(desk, await desk.token("mei", ["read"]))).text("/tickets")).not.toContain("/new-ticket");
});

test("a deadline is as far off as the clock says, in the unit that a person would use", async () => {
  // Opened on a Friday at five, it is due two business hours later: on Monday at ten.
  const sla = { medium: { first_reply_hours: 2, resolution_hours: 80 } };
  const tickets = [{ ...ticket, priority: "medium", created_at: "2026-12-04T17:00:00Z" }];
  const desk = await openDesk({ now: "2026-12-04T17:00:00Z", tickets, settings: { time_zone: "UTC", sla } });
  for (const [now, en, zh] of [
    ["2026-12-05T10:00:00Z", "2 days left", "还剩 2 天"],
    ["2026-12-05T10:00:01Z", "47 hours left", "还剩 47 小时"],
    ["2026-12-07T09:00:00Z", "1 hour left", "还剩 1 小时"],
    ["2026-12-07T09:00:01Z", "59 minutes left", "还剩 59 分钟"],
    ["2026-12-07T10:00:30Z", "Breached", "已超时"],
    ["2029-12-07T10:00:00Z", "1,096 days overdue", "超时 1,096 天"],
  ]) {
    await desk.setClock(now);
    const owner = await signedIn(desk);
    for (const [lang, words] of Object.entries({ en, zh })) {
      for (const path of ["/tickets", "/tickets/T1"]) {
        const page = await (await owner.send(`${path}?lang=${lang}`)).text();
        expect(page.match(/(?<=<span class="badge[^>]*>)[^<]*/g)).toContain(words);
      }
    }
  }
});

test("forms suggest the commonest types or, of thousands, those of the latest days", async () => {
  const typed = (created_at, ...types) => types.map((issue_type) => ({ issue_type, created_at }));
  const desk = await openDesk({
    tickets: [...typed("2026-01-05T09:00:00Z", "Refund", "Refund", null), ...typed(null, "Invoice")],
  });
  const owner = await signedIn(desk);
  const suggested = async () => {
    const [list] = (await owner.text("/tickets/TD-1")).match(/<datalist id="[^"]*issue_type.*?<\/datalist>/s);
    return [...list.matchAll(/value="([^"]*)"/g)].map(([, value]) => value);
  };
  expect(await suggested()).toEqual(["Refund", "Invoice"]);
  const rare = Array.from({ length: 2000 }, (_, n) => `Type ${n}`);
  await desk.seed([...typed("2026-02-02T09:00:00Z", ...rare), ...typed("2026-03-02T09:00:00Z", "Late", "Late")]);
  const { result, rowsRead } = await desk.measure(suggested);
  expect([result[0], result.length]).toEqual(["Late", 50]);
  expect(rowsRead).toBeLessThan(1000);
});
