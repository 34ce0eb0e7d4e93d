import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Case } from "../case.ts";
import { Client } from "../client.ts";
import { flatRows, within } from "../targets.ts";
import { replyTo } from "./writes.ts";

const noteOn = (desk) => ({ ticket_no: desk.ticketNo(), body: desk.unique("Checked with the warehouse") });

/** What a case has set up, by database: a desk's plain and probed Workers share one. */
const arranged = new Map<string, { undo(): Promise<unknown>; heard?: EventEmitter }>();

/** Sets a desk up once for a case. The case's own clients are closed by its end, so this has another. */
async function arrange(desk, setUp) {
  if (!arranged.has(desk.scratch)) {
    const admin = new Client(desk.client.origin, desk.client.credential, "sessionless");
    const { undo, heard } = await setUp(admin);
    arranged.set(desk.scratch, { heard, undo: () => undo().finally(() => admin.close()) });
  }
  return arranged.get(desk.scratch);
}

async function finish() {
  for (const { undo } of arranged.values()) await undo();
  arranged.clear();
}

const answerTo = async (client: Client, path: string, options?) => JSON.parse((await client.http(path, options)).text);

/** A webhook to a receiver on loopback. */
const webhook = (answers: boolean) => async (admin: Client) => {
  const heard = new EventEmitter();
  const receiver = createServer((_, response) => {
    heard.emit("event");
    if (answers) response.end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}/`;
  const { id } = await answerTo(admin, "/api/webhooks", { json: { url } });
  async function undo() {
    await admin.http(`/api/webhooks/${id}`, { method: "DELETE" });
    receiver.close().closeAllConnections();
  }
  return { heard, undo };
};

async function sender(admin: Client) {
  const set = (sender) => admin.http("/api/settings", { method: "PATCH", json: { mail: { sender } } });
  await set("support@shop.example");
  return { undo: () => set(null) };
}

function aMail(desk) {
  const { subject, description } = desk.ticket();
  const id = desk.unique("mail").replace(" ", "");
  const headers = `From: ${id}@example.com\r\nTo: support@shop.example\r\nMessage-ID: <${id}@example.com>`;
  const source = `${headers}\r\nSubject: ${subject}\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${description}`;
  return { ...desk.simulator, source, from: `${id}@example.com` };
}

async function mailIn(client: Client, { origin, worker, source, from }) {
  const url = `${origin}/cdn-cgi/local/email?${new URLSearchParams({ from, to: "support@shop.example" })}`;
  const response = await fetch(url, { method: "POST", body: source, headers: { "MF-Route-Override": worker } });
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);
  client.answeredAt = performance.now();
}

async function ratingPage(desk) {
  const ticket_no = desk.ticketNo();
  await desk.client.call("update_tickets", { ticket_nos: [ticket_no], status: "closed" });
  return { path: new URL((await answerTo(desk.client, `/api/tickets/${ticket_no}/rating-link`)).url).pathname };
}

const plainNote = { name: "add_note, no webhook" };

export default [
  { name: "ticketdesk webhook list", command: ["webhook", "list"] },
  ...[
    { ...plainNote, tool: "add_note", args: noteOn },
    {
      name: "add_note, a webhook that never answers",
      tool: "add_note",
      args: async (desk) => (await arrange(desk, webhook(false))) && noteOn(desk),
      targets: [within(1.5, plainNote)],
    },
    {
      name: "add_note, until its webhook arrives",
      async args(desk) {
        const { heard } = await arrange(desk, webhook(true));
        // Lets the outbox worker record the delivery before.
        await sleep(10);
        return { heard, note: noteOn(desk) };
      },
      async run(client, { heard, note }) {
        await Promise.all([
          once(heard, "event", { signal: AbortSignal.timeout(60_000) }),
          client.call("add_note", note),
        ]);
        client.answeredAt = performance.now();
      },
    },
    {
      name: "reply_to_customer, with its mail",
      tool: "reply_to_customer",
      args: async (desk) => (await arrange(desk, sender)) && replyTo(desk),
    },
    {
      name: "a mail opens a ticket, through the simulation",
      path: "email",
      args: aMail,
      run: mailIn,
      targets: [flatRows],
    },
    { name: "the rating page", path: "/rate", args: ratingPage, targets: [flatRows] },
  ].map((each) => ({ ...each, writes: true, finish })),
] satisfies Case[];
