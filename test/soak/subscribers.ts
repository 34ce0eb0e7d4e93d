import { setTimeout as sleep } from "node:timers/promises";
import { handle } from "../interfaces/mcp/wire.ts";
import { connectTo } from "../support/clients.ts";
import type { Run } from "./run.ts";

/** Each of these gives `{lost, close}` once it listens. `stale` asks for the ticket to be read again. */
async function overMcp(run: Run, transport, { token, uri, stale, heard }) {
  const { client } = await connectTo(run.desk.url, transport, { token, timeout: 30_000, prepare: watchForLoss });
  function watchForLoss(client) {
    client.lost = new Promise((resolve) => {
      // With a session, the SDK resumes a broken stream by itself, and the desk must then say what was missed.
      client.onerror = ({ message }) => /stream disconnected/.test(message) || resolve();
    });
  }
  try {
    await handle(client, transport, "notifications/resources/updated", heard);
    const { closed = client.lost } =
      transport === "sessionless"
        ? await client.listen({ resourceSubscriptions: [uri] })
        : await client.subscribeResource({ uri }, { timeout: 30_000 });
    stale();
    return { lost: Promise.race([closed, client.lost]), close: () => client.close() };
  } catch (error) {
    await client.close();
    throw error;
  }
}

/** As a page's `EventSource` does, it resumes from the last id, and does not read again unless it is told to. */
async function overEvents(run: Run, _transport, listener) {
  const { token, uri, stale, heard, lastId } = listener;
  const leave = new AbortController();
  const headers = lastId ? { "last-event-id": lastId } : {};
  const response = await run.desk.fetch(`/api/events?uri=${uri}`, { token, headers, signal: leave.signal });
  if (!response.ok) throw new Error(await response.text());
  async function read() {
    let text = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const frames = (text + chunk).split("\n\n");
      text = frames.pop();
      for (const frame of frames) {
        if (frame.startsWith("event: message")) heard();
        else if (frame.startsWith("event: ready") && !listener.lastId) stale();
        listener.lastId = /^id: (\d+)$/m.exec(frame)?.[1] ?? listener.lastId;
      }
    }
  }
  return { lost: read().catch(() => {}), close: () => leave.abort() };
}

/** Keeps a copy of one ticket, which it reads only when it has subscribed anew or is told of a change. */
export function subscribe(run: Run, transport: string, ticket_no: string, token: string) {
  let reading = Promise.resolve();
  let queued = false;
  const copy = { transport, ticket_no, ticket: undefined, done: undefined };
  function stale() {
    if (queued) return;
    queued = true;
    reading = reading.then(async () => {
      queued = false;
      copy.ticket = await run.persist(() => run.api(`/api/tickets/${ticket_no}`, { token }));
    });
  }
  function heard() {
    run.count("notifications");
    stale();
  }
  async function listen() {
    const listener = { token, uri: `tickets://${ticket_no}`, stale, heard };
    while (run.listening) {
      const stream = await run.persist(() => (transport === "http" ? overEvents : overMcp)(run, transport, listener));
      if (!stream) break;
      run.count("subscriptions");
      await Promise.race([stream.lost, run.over.promise]);
      await stream.close();
      await sleep(100);
    }
    await reading;
  }
  copy.done = listen();
  return copy;
}
