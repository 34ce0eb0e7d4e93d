import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { fillSampleDesk, now } from "../features/transfer/sample-desk.ts";
import { openDesk } from "../support/desk.ts";
import { importFile, startImport } from "../support/import.ts";
import { eventually, receiverOn } from "../support/mail.ts";
import { allowing, hostApp, signInWithOAuth } from "../support/oauth.ts";
import { signedIn } from "../support/pages.ts";
import { answersOf, frozenFile } from "../support/release.ts";
import { backupOf } from "../support/transfer.ts";
import { counterAt } from "./counter.ts";
import { mergeAcrossCustomers } from "./merges-across-customers.ts";

async function makeHistory(desk) {
  const { openByMail, reply, rate, merge } = counterAt(desk);
  const thread = await openByMail("mei@example.com", "Teapot lid", "The lid is cracked.", { "lid.txt": "A crack." });
  const lastMail = await reply(thread, "Which colour is it?", "pending");
  const rated = await openByMail("omar@example.com", "Missing cup", "One cup is missing.");
  await reply(rated, "Another is on its way.", "resolved");
  const rating = await rate(rated, "4", "Quick, thank you.");
  const ratingLink = await (await desk.fetch(`/api/tickets/${rated}/rating-link`)).json();
  const first = await openByMail("ines@example.com", "Tray is bent", "The tray is bent.");
  const second = await openByMail("ines@example.com", "Tray again", "It also wobbles.");
  await desk.call("save_document", { uri: "note://rota", content: "Mondays" });
  const imported = await importFile(desk, "id,subject,status\n601,Imported by mistake,open\n602,So was this,closed\n");
  const undoable = {
    rating,
    merge: await merge(first, second),
    update: (await desk.call("update_tickets", { ticket_nos: ["502"], priority: "urgent", assignee: "Ana" })).change_id,
    document: (await desk.call("save_document", { uri: "note://rota", content: "Tuesdays" })).change_id,
    import: imported.job_id,
  };
  return { tickets: { thread, rated, merged: [first, second] }, lastMail, ratingLink: ratingLink.url, undoable };
}

async function signEveryoneIn(desk) {
  const token = await desk.token("agent", ["read", "write"]);
  const revoked = await desk.token("leaver", ["read"]);
  expect((await desk.fetch("/api/tokens/leaver", { method: "DELETE" })).ok).toBe(true);
  const app = hostApp();
  await (await signInWithOAuth(desk.url, "session", app, allowing({ token }))).close();
  const { client } = await desk.connect("session", { token });
  await client.subscribeResource({ uri: "tickets://502" });
  return {
    token,
    revoked,
    grant: { client: app.kept.client, tokens: app.kept.tokens },
    cookie: (await signedIn(desk, token)).cookie.split("=")[1],
    sessionId: client.transport.sessionId,
  };
}

/** A reply and a webhook's event, each after a failed attempt. */
async function queueDeliveries(desk) {
  const receiver = await receiverOn(desk, { events: ["ticket.created"] });
  receiver.answer = (response) => response.writeHead(503).end();
  const owed = await counterAt(desk).openByMail("kofi@example.com", "Strainer", "Is there a spare strainer?");
  await desk.fail({ binding: "EMAIL", times: Infinity });
  await desk.call("reply_to_customer", { ticket_no: owed, body: "Yes, we have one." });
  const tried = () => desk.sql("select lane from outbox where state = 'queued' and attempts > 0");
  await eventually(async () => expect(await tried()).toHaveLength(2));
  return { url: receiver.url, secret: receiver.secret, deliveryId: receiver.requests[0].id, ticket_no: owed };
}

/** One import stops half-way, with rows held in its object, and another waits behind it with its upload. */
async function interruptImports(desk) {
  await desk.fail({ binding: "DB", matching: "insert[a-z ]* into origins", skip: 1, times: Infinity });
  const rows = ["701,Written,open", "702,Held,open", "703,One cell,too,many", "702,Held,pending"];
  const halfWay = await startImport(desk, ["id,subject,status", ...rows].join("\n"), { source: "old desk" });
  await eventually(async () => expect(await desk.control("struck")).toContain("DB before"));
  return { halfWay, waiting: await startImport(desk, "id,subject,status\n801,Waiting,open\n") };
}

// npm run release:freeze
// Once a version has been released, its file stays as it is: every later version must open it.
test("writes out a desk as this version stores it", async () => {
  const desk = await openDesk({ now });
  await fillSampleDesk(desk);
  const history = await makeHistory(desk);
  // No later version accepts such a merge.
  const acrossCustomers = manifest.version === "0.1.0" ? await mergeAcrossCustomers(desk) : undefined;
  const access = await signEveryoneIn(desk);
  const answers = await answersOf(desk, history.tickets);
  await desk.read("tickets://report");
  const backup = (await backupOf(desk)).toString("base64");
  const webhook = await queueDeliveries(desk);
  const imports = await interruptImports(desk);
  const dump = await desk.control("dump");
  const known = { ...history, acrossCustomers, ...access, answers, webhook, imports };
  const frozen = { origin: desk.url, now: await counterAt(desk).time(), known, dump, backup };
  writeFileSync(frozenFile(manifest.version), gzipSync(JSON.stringify(frozen), { level: 9 }));
});
