import { createMcpHandler, type StatelessMcpHandler } from "agents/mcp/server";
import * as z from "zod";
import { requireScope } from "../../model/access/caller.ts";
import type { Visit } from "../../store/desk/desk.ts";
import { duringCall } from "./call.ts";
import { protocolError } from "./errors.ts";
import { createServer, type Mounted } from "./server.ts";
import { acceptsStream } from "./streams/body.ts";
import { openEventStream } from "./streams/event-stream.ts";
import { Feed, maxUnreadNews } from "./subscriptions/feed.ts";
import { latestChange, listSubscription, subscriptionsTo, withKeys } from "./subscriptions/subscriptions.ts";

const listenRequest = z.object({
  id: z.union([z.string(), z.number()]),
  params: z.object({
    notifications: z
      .object({ resourceSubscriptions: z.array(z.string()), resourcesListChanged: z.boolean() })
      .partial(),
  }),
});

function handlerFor(mounted: Mounted): StatelessMcpHandler {
  // The handler has checked by then that this header is the body's method.
  return createMcpHandler(({ requestInfo }) => createServer(mounted, requestInfo?.headers.get("mcp-method")), {
    legacy: "reject",
    // Origins are a matter for sign-in, and CORS for the routes.
    allowedOriginHostnames: "*",
    corsOptions: false,
  });
}

/** A handler's `notify` reaches all of its streams, so each stream has a handler of its own, fed by the hub. */
async function listen(mounted: Mounted, visit: Visit, request: Request, parsedBody: unknown): Promise<Response> {
  const handler = handlerFor(mounted);
  const answer = await handler.fetch(request, { parsedBody });
  const { body } = answer;
  if (!body || answer.headers.get("content-type") !== "text/event-stream") return answer;
  const { id, params } = listenRequest.parse(parsedBody);
  const { resourceSubscriptions = [], resourcesListChanged } = params.notifications;
  const frames = body.getReader();
  try {
    return await openEventStream(request, maxUnreadNews, async (stream) => {
      stream.onEnd(() => void frames.cancel());
      requireScope(visit.caller, "read");
      const since = await latestChange(visit.env);
      const subscriptions = subscriptionsTo(mounted.catalog, resourceSubscriptions, since);
      const feed = new Feed();
      feed.watch(
        withKeys(mounted.catalog, resourcesListChanged ? [...subscriptions, listSubscription(since)] : subscriptions),
      );
      const { notify } = handler;
      await feed.open(visit, stream, (uri) => (uri === null ? notify.resourcesChanged() : notify.resourceUpdated(uri)));
      void stream.relay(frames);
    });
  } catch (error) {
    const { code, message } = protocolError(error);
    return Response.json({ jsonrpc: "2.0", id, error: { code, message } });
  }
}

/** Serves the 2026-07-28 revision, which has no sessions. */
export function sessionless(mounted: Mounted): (visit: Visit, request: Request, body: unknown) => Promise<Response> {
  const handler = handlerFor(mounted);
  return (visit, request, parsedBody) =>
    request.headers.get("mcp-method") === "subscriptions/listen"
      ? listen(mounted, visit, request, parsedBody)
      : duringCall({ visit, streams: acceptsStream(request) }, () => handler.fetch(request, { parsedBody }));
}
