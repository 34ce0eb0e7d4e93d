import { requireScope } from "../../../model/access/caller.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import type { Visit } from "../../../store/desk/desk.ts";
import type { Catalog } from "../catalog/define.ts";
import { openEventStream } from "../streams/event-stream.ts";
import { changeIdIn, Feed, maxUnreadNews, resumeIdOf } from "./feed.ts";
import { latestChange, subscriptionsTo, withKeys } from "./subscriptions.ts";

/** Subscriptions for a page's `EventSource`, which resumes by itself from the `ready` event's id or a later one. */
export async function resourceEvents(catalog: Catalog, visit: Visit, request: Request): Promise<Response> {
  requireScope(visit.caller, "read");
  const { searchParams } = new URL(request.url);
  const uris = searchParams.getAll("uri");
  if (uris.length === 0) throw new DeskError("events_need_uri");
  const since = resumeIdOf(request) ?? changeIdIn(searchParams.get("after")) ?? (await latestChange(visit.env));
  const feed = new Feed();
  feed.watch(withKeys(catalog, subscriptionsTo(catalog, uris, since)));
  return openEventStream(request, maxUnreadNews, (stream) => {
    stream.send("{}", { event: "ready", id: since });
    return feed.open(visit, stream, (uri, id) => stream.send(JSON.stringify({ uri }), { id }));
  });
}
