import { Command, Option } from "commander";
import { type Account, signIn } from "../cloudflare/account.ts";
import { type Location, locationOfZone, locations, placementFor } from "../cloudflare/location.ts";
import { withMailEvents } from "../cloudflare/mail-events.ts";
import { ownRateLimits } from "../cloudflare/preview-config.ts";
import { checkDesk, deskName, givenToken, migrate, newToken, query, upload, welcome } from "../cloudflare/release.ts";
import { asDeployed, configuredId, liveBindings, needsOf, provide } from "../cloudflare/stores.ts";
import { show, warn } from "../output.ts";
import { machineZone, zoneNotice } from "../set-up.ts";
import { readConfig, type WranglerConfig } from "../wrangler/config.ts";

interface DeployOptions {
  name?: string;
  location?: Location;
  newToken?: boolean;
  json?: boolean;
}

/** Straight into the database: a run that finishes a failed one has no token with which to ask the desk. */
async function giveNewDeskItsZone(account: Account, config: WranglerConfig): Promise<void> {
  const sql = `update desk set settings = json_object('time_zone', ?), revision = lower(hex(randomblob(8)))
    where settings = '{}' and not exists (select 1 from changes) returning id`;
  if ((await query(account, config, sql, machineZone)).results.length) warn(zoneNotice);
}

async function run(options: DeployOptions): Promise<void> {
  // Workers Builds, which the Deploy button starts, names a Worker that it has made, and keeps that Worker's secrets.
  const built = process.env.WRANGLER_CI_OVERRIDE_NAME;
  if (built && options.name) throw new Error(`This build can deploy only the Worker ${built}. Leave out --name.`);
  const read = await readConfig();
  const base = { ...read, name: built || read.name };
  const name = options.name ?? base.name;
  const account = await signIn(base);
  const live = await liveBindings(account, name);
  const has = (binding: string) => live.some(({ name }) => name === binding);
  if (live.length && !built && !base.durable_objects.bindings.some(({ name }) => has(name))) {
    throw new Error(`The account has a Worker called ${name} that is not a desk. Choose another name with --name.`);
  }
  const needsToken = options.newToken || !has("OWNER_TOKEN");
  const given = needsToken ? givenToken("OWNER_TOKEN") : undefined;
  const made = needsToken && !given && !built ? newToken("OWNER_TOKEN") : undefined;
  const token = given ?? made;
  if (needsToken && !token) warn("The desk lets nobody in until its Worker has the secret OWNER_TOKEN.");

  // The ids and addresses in wrangler.toml belong to the desk that it names.
  const own = name === base.name;
  const needs = needsOf(base, name).map((need) =>
    own && configuredId(need) ? { ...need, id: configuredId(need) } : asDeployed(need, live),
  );
  const apart = { route: undefined, routes: undefined, workers_dev: true, ratelimits: ownRateLimits(base, name) };
  const stores = await provide(account, needs, options.location ?? locationOfZone(machineZone));
  const config = { ...base, ...(own ? {} : apart), name, ...stores };
  const placement = await placementFor(account, config, options.location);
  await migrate(account, config);
  await giveNewDeskItsZone(account, config);
  const complete = await withMailEvents(account, { ...config, placement });
  try {
    const url = await upload(account, complete, ["deploy"], token);
    await checkDesk({ url, token });
    show(options, { name, url, mcp_url: `${url}/mcp`, token: made }, `${name} is live.\n${welcome(name, url, made)}`);
  } catch (error) {
    if (made) warn(`The desk may already have its owner token. Keep it, unless the next run prints another: ${made}`);
    throw error;
  }
}

export const deploy = new Command("deploy")
  .description("create a desk on your Cloudflare account, or upgrade it")
  .option("--name <name>", "the Worker's name, for a second desk; by default the one in wrangler.toml", deskName)
  .addOption(
    new Option("--location <hint>", "where a new desk's data lives; by default from this machine's time zone").choices(
      locations,
    ),
  )
  .option("--new-token", "replace the owner token, with OWNER_TOKEN if that is set")
  .option("--json", "print the result as one line of JSON")
  .action(run);
