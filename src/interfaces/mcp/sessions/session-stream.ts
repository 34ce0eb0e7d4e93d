import type { KeyedSubscription } from "../../../model/subscription-keys.ts";
import type { Visit } from "../../../store/desk/desk.ts";
import { type EventStream, openEventStream } from "../streams/event-stream.ts";
import { link } from "../streams/link.ts";
import { Feed, maxUnreadNews, resumeIdOf } from "../subscriptions/feed.ts";
import { sessionNamed } from "./session-requests.ts";
import { maxUnreadAnswers } from "./session-transport.ts";

function notificationOf(uri: string | null): string {
  const method = `notifications/resources/${uri === null ? "list_changed" : "updated"}`;
  return JSON.stringify({ jsonrpc: "2.0", method, ...(uri !== null && { params: { uri } }) });
}

/** The session says what is subscribed to, and the hub says when that changes. */
async function follow(visit: Visit, id: string | undefined, stream: EventStream, resumeId = 0): Promise<void> {
  const feed = new Feed();
  await link(stream, {
    object: () => sessionNamed(visit, id),
    callerId: visit.caller.id,
    onMessage: (json) => {
      if (!json.startsWith("[")) return stream.send(json);
      const subscriptions: KeyedSubscription[] = JSON.parse(json);
      feed.watch(subscriptions.map((it) => ({ ...it, since: Math.max(it.since, resumeId) })));
    },
  });
  await feed.open(visit, stream, (uri, id) => stream.send(notificationOf(uri), { id }));
}

/** Streamable HTTP's GET, for notifications. */
export function sessionStream(visit: Visit, request: Request): Promise<Response> {
  return openEventStream(request, maxUnreadNews, async (stream) => {
    await follow(visit, request.headers.get("mcp-session-id") ?? undefined, stream, resumeIdOf(request));
    stream.comment();
  });
}

/** HTTP+SSE, whose one stream carries the answers too. The session ends with it. */
export function sseStream(visit: Visit, request: Request): Promise<Response> {
  return openEventStream(request, maxUnreadAnswers, async (stream) => {
    const id = crypto.randomUUID();
    await sessionNamed(visit, id).open(visit.caller, "sse");
    stream.onEnd(() => visit.waitUntil(sessionNamed(visit, id).end(visit.caller.id)));
    await follow(visit, id, stream);
    stream.send(`/sse/message?sessionId=${id}`, { event: "endpoint" });
  });
}
