// What a ticket's life costs on Cloudflare's bill, and so a month of three desks. docs/costs.md has the method.
import { setTimeout } from "node:timers/promises";
import { Shop } from "../src/features/demo/shop.ts";
import { settingsSchema } from "../src/model/settings.ts";
import { withWorker } from "./evaluation/desk.ts";

const stock = 25_000;
const lives = 100;
const monthsKept = 24;
const desks = { Small: 1000, Medium: 20_000, Large: 100_000 };
/** Assumed, as local workerd does not report them. */
const cpuMsPerRequest = 5;
const objectMsPerRequest = 50;

/** On the paid plan: how much a month includes, and dollars for each further unit. */
const prices = {
  requests: [10e6, 0.3 / 1e6],
  cpuMs: [30e6, 0.02 / 1e6],
  objectRequests: [1e6, 0.15 / 1e6],
  objectGbSeconds: [400e3, 12.5 / 1e6],
  rowsRead: [25e9, 0.001 / 1e6],
  rowsWritten: [50e6, 1 / 1e6],
  gigabytes: [5, 0.75],
  mails: [3000, 0.35 / 1000],
};
const planDollars = 5;

/** `step(name, work)` is given each request in turn. */
async function life(client, ticket, n, step) {
  const { subject, description, customer_name, customer_email, issue_type, priority, product } = ticket;
  const fields = { description, customer_name, customer_email, issue_type, priority, product };
  const call = (name, args?) => step(name, () => client.call(name, args));
  const { ticket_no } = await call("create_ticket", { ...fields, subject: `${subject} ${n}` });
  const post = (path, json) => step(`POST ${path}`, () => client.http(`/api/tickets/${ticket_no}/${path}`, { json }));
  await call("get_queue");
  await call("get_ticket_detail", { ticket_no });
  await call("find_similar_tickets", { ticket_no });
  await call("search", { query: issue_type });
  await call("update_tickets", { ticket_nos: [ticket_no], assignee: "Support" });
  await call("add_note", { ticket_no, body: "Checked the order with the warehouse." });
  await call("reply_to_customer", { ticket_no, body: "Could you send a photo?", status: "pending" });
  await post("messages", { body: "Here is the photo." });
  await call("get_ticket_detail", { ticket_no });
  await call("reply_to_customer", { ticket_no, body: "A new one is on its way.", status: "resolved" });
  await post("rating", { score: 5 });
  await call("search_tickets", { query: product ?? issue_type });
  if (n % 10 > 0) return;
  await call("analyze_tickets", { metric: "resolution", group_by: "assignee", period: "last_30_days" });
  await step("the report", () => client.rpc("resources/read", { uri: "tickets://report" }));
}

function monthOf(tickets, each) {
  const requests = tickets * each.requests;
  const used = {
    requests,
    cpuMs: requests * cpuMsPerRequest,
    // Each call goes to its session's object, and about every other one is a write, which nudges the hub.
    objectRequests: requests * 1.5,
    objectGbSeconds: (requests * 1.5 * objectMsPerRequest * 0.128) / 1000,
    rowsRead: tickets * each.rowsRead,
    rowsWritten: tickets * each.rowsWritten,
    gigabytes: (tickets * monthsKept * each.bytes) / 1e9,
    mails: tickets * each.mails,
  };
  const extra = Object.entries(prices).map(([name, [included, price]]) => Math.max(0, used[name] - included) * price);
  return { ...used, dollars: extra.reduce((sum, dollars) => sum + dollars, planDollars) };
}

const print = (rows) =>
  console.table(JSON.parse(JSON.stringify(rows), (_, it) => (typeof it === "number" ? Number(it.toFixed(2)) : it)));

await withWorker(async (open) => {
  const { client, control } = await open([]);
  await client.http("/api/demo", { json: { count: stock } });
  while ((await control("sql", { text: "select 1 from jobs where status = 'running'", values: [] })).length) {
    await setTimeout(500);
  }
  const bytes = (await control("size")) / stock;
  const shop = new Shop({ seed: 2, count: lives, now: Date.now(), settings: settingsSchema.parse({}) });
  const nothing = { requests: 0, rowsRead: 0, rowsWritten: 0, kvWrites: 0, mails: 0 };
  const [byStep, all] = [{}, { ...nothing }];
  async function step(name, work) {
    const [before, result, after] = [await control("usage"), await work(), await control("usage")];
    // Each reply is one mail. The link for a rating goes in the last of them.
    const counted = { requests: 1, mails: Number(name === "reply_to_customer") };
    byStep[name] ??= { ...nothing };
    for (const sums of [byStep[name], all]) {
      for (const unit of Object.keys(sums)) sums[unit] += (counted[unit] ?? after[unit] - before[unit]) / lives;
    }
    return result;
  }
  for (const [n, ticket] of shop.tickets(0, lives).entries()) await life(client, ticket, n, step);
  print({ ...byStep, "A ticket": all });
  console.log(`A stored ticket takes ${Math.round(bytes)} bytes.`);
  print(Object.fromEntries(Object.entries(desks).map(([name, count]) => [name, monthOf(count, { ...all, bytes })])));
});
