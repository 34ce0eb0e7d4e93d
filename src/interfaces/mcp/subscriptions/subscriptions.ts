import { requireScope } from "../../../model/access/caller.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import type { KeyedSubscription, Subscription } from "../../../model/subscription-keys.ts";
import { watchKeys } from "../../../model/subscription-keys.ts";
import { newestChange } from "../../../store/changes/log.ts";
import { readDirectly } from "../../../store/desk/desk.ts";
import type { Env } from "../../../store/env.ts";
import { currentCall } from "../call.ts";
import type { Catalog } from "../catalog/define.ts";
import { watchKeysOf } from "../catalog/uri.ts";
import type { Handlers } from "../server.ts";

const maxSubscriptions = 100;
/** The hub keeps a stream's keys with its socket, where there is room for 16 KiB. */
const maxKeysLength = 6000;

export function withKeys({ resources }: Catalog, subscriptions: readonly Subscription[]): KeyedSubscription[] {
  return subscriptions.map(({ uri, since }) => ({
    uri,
    since,
    keys: uri === null ? [watchKeys.resourceList] : watchKeysOf(resources, uri),
  }));
}

function checkLimits(catalog: Catalog, all: readonly Subscription[]): void {
  const subscriptions = withKeys(catalog, all).filter(({ uri }) => uri !== null);
  const { length } = [...new Set(subscriptions.flatMap(({ keys }) => keys))].join("");
  if (subscriptions.length <= maxSubscriptions && length <= maxKeysLength) return;

  throw new DeskError("too_many_subscriptions", { most: maxSubscriptions });
}

export async function latestChange(env: Env): Promise<number> {
  const [[row]] = await readDirectly(env, newestChange);
  return row?.id ?? 0;
}

export function subscriptionsTo(catalog: Catalog, uris: readonly string[], since: number): Subscription[] {
  const distinct = [...new Set(uris)].slice(0, maxSubscriptions + 1);
  const subscriptions = distinct.map((uri) => ({ uri, since }));
  checkLimits(catalog, subscriptions);
  return subscriptions;
}

export function listSubscription(since: number): Subscription {
  return { uri: null, since };
}

/** Sessions only: without one, `subscriptions/listen` names its URIs when it opens its stream. */
export function subscriptionHandlers(catalog: Catalog): Handlers {
  return {
    "resources/subscribe": async ({ params: { uri } }) => {
      const { visit, session } = currentCall();
      requireScope(visit.caller, "read");
      const added = subscriptionsTo(catalog, [uri], await latestChange(visit.env));
      const held = session?.memory.subscriptions ?? [];
      if (held.some((subscription) => subscription.uri === uri)) return {};
      checkLimits(catalog, [...held, ...added]);
      session?.remember({ subscriptions: [...held, ...added] });
      return {};
    },
    "resources/unsubscribe": ({ params: { uri } }) => {
      const { session } = currentCall();
      session?.remember({ subscriptions: session.memory.subscriptions.filter((each) => each.uri !== uri) });
      return {};
    },
  };
}
