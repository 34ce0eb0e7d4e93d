import { domainOfSender, failureEvents } from "../../../model/mail-events.ts";
import { warn } from "../output.ts";
import type { WranglerConfig } from "../wrangler/config.ts";
import type { Account } from "./account.ts";
import { query } from "./release.ts";

const subscriptions = "/event_subscriptions/subscriptions";

/** While the database is down, an event is offered again for about eight hours. */
const retries = { max_retries: 100, retry_delay: 300 };

async function provideQueue(account: Account, name: string): Promise<string> {
  type Queue = { queue_id: string; queue_name: string };
  const found = (await account.call<Queue[]>("GET", `/queues?name=${name}`)).find((one) => one.queue_name === name);
  if (found) return found.queue_id;
  warn(`Creating the queue ${name}`);
  return (await account.call<Queue>("POST", "/queues", { queue_name: name })).queue_id;
}

async function zoneOf(account: Account, domain: string): Promise<string> {
  for (let name = domain; name.includes("."); name = name.slice(name.indexOf(".") + 1)) {
    const id = await account.zoneId(name);
    if (id) return id;
  }
  throw new Error(`The account has no zone for ${domain}, or the API token may not read it.`);
}

async function subscribe(account: Account, queue_id: string, name: string, domain: string): Promise<void> {
  const path = `${subscriptions}?queue_id=${queue_id}&per_page=100`;
  const existing = await account.call<{ source: { domain?: string } }[]>("GET", path);
  if (existing.some(({ source }) => source.domain === domain)) return;
  warn(`Subscribing to the bounces of ${domain}`);
  await account.call("POST", subscriptions, {
    name,
    enabled: true,
    source: { type: "email.sending", zone_id: await zoneOf(account, domain), domain },
    destination: { type: "queues.queue", queue_id },
    events: failureEvents,
  });
}

/**
 * Has Cloudflare tell a desk that sends mail of each mail that fails, and gives the configuration that listens. The
 * queue is not in `wrangler.toml`, so previews, local desks and desks without mail need none. A failure here does not
 * hold back an upgrade: the doctor reports it until a deploy succeeds.
 */
export async function withMailEvents(account: Account, config: WranglerConfig): Promise<WranglerConfig> {
  const sql = "select settings ->> '$.mail.sender' as sender from desk";
  const sender = (await query<{ sender: string | null }>(account, config, sql)).results[0]?.sender;
  if (!sender) return config;
  const [queue, domain] = [`${config.name}-mail-events`, domainOfSender(sender)];
  try {
    await subscribe(account, await provideQueue(account, queue), queue, domain);
  } catch (error) {
    warn(`Bounced replies will still show as sent. ${(error as Error).message}`);
    warn(
      `Onboard ${domain} for sending, give the API token rights to edit Queues and read the zone, and deploy again.`,
    );
    return config;
  }
  const consumers = [...(config.queues?.consumers ?? []), { queue, ...retries }];
  return { ...config, queues: { ...config.queues, consumers }, vars: { ...config.vars, MAIL_EVENTS_DOMAIN: domain } };
}
