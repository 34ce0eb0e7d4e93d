import { spawnSync } from "node:child_process";
import { Command } from "commander";
import { type Account, signIn, unlessMissing } from "../cloudflare/account.ts";
import { locationOfZone, placementFor } from "../cloudflare/location.ts";
import { previewConfig, previewName } from "../cloudflare/preview-config.ts";
import { checkDesk, deskName, givenToken, migrate, newToken, query, upload, welcome } from "../cloudflare/release.ts";
import {
  configuredId,
  deleteStore,
  findStore,
  liveBindings,
  liveId,
  type Need,
  needsOf,
  provide,
} from "../cloudflare/stores.ts";
import { show } from "../output.ts";
import { adoptMachineZone, fillDemo, machineZone } from "../set-up.ts";
import { readConfig, type WranglerConfig } from "../wrangler/config.ts";

interface PreviewOptions {
  branch?: string;
  name?: string;
  delete?: boolean;
  json?: boolean;
}

/** Each ticket costs tens of written rows, and the free plan's daily allowance is shared with production. */
const demoTickets = 500;

function currentBranch(): string {
  const branch = spawnSync("git", ["branch", "--show-current"], { encoding: "utf8" }).stdout?.trim();
  if (!branch) throw new Error("No git branch is checked out here. Name one with --branch.");
  return branch;
}

/** The preview's stores, with the ids of those that exist. */
async function storesOf(account: Account, base: WranglerConfig, name: string): Promise<Need[]> {
  const live = await liveBindings(account, base.name);
  const needs = needsOf(base, `${base.name}-preview-${name}`);
  const production = needs.flatMap((need) => [configuredId(need), liveId(need, live)]);
  for (const need of needs) {
    need.id = await findStore(account, need);
    if (production.includes(need.id ?? need.name)) {
      throw new Error(`Production is bound to ${need.name}, so a preview may not touch it. Use another --branch.`);
    }
  }
  return needs;
}

async function run(options: PreviewOptions): Promise<void> {
  const read = await readConfig();
  const base = { ...read, name: options.name ?? read.name };
  const name = previewName(base.name, options.branch || currentBranch());
  const path = `/workers/workers/${base.name}/previews/${name}`;
  const account = await signIn(base);
  const needs = await storesOf(account, base, name);
  if (options.delete) {
    await unlessMissing(account.call("DELETE", path));
    for (const need of needs) await deleteStore(account, need);
    return show(options, { name, deleted: true }, `Nothing is left of the preview ${name}.`);
  }

  // Never OWNER_TOKEN: the code of any branch would then hold production's token.
  const given = givenToken("PREVIEW_TOKEN");
  const config = previewConfig(base, name, await provide(account, needs, locationOfZone(machineZone)));
  await migrate(account, config);
  const empty = (await query(account, config, "select id from tickets limit 1")).results.length === 0;
  const deployed = await unlessMissing(account.call("GET", `${path}/deployments/latest`));
  const made = !given && (empty || !deployed) ? newToken("PREVIEW_TOKEN") : undefined;
  const token = given ?? made;
  const placed = { ...config, placement: await placementFor(account, config) };
  const url = await upload(account, placed, ["preview", "--name", name, "--ignore-base-config", "--json"], token);
  await checkDesk({ url, token });
  if (empty) {
    await adoptMachineZone({ url, token });
    await fillDemo({ url, token }, { count: demoTickets });
  }
  const text = `The preview ${name} is live.\n${welcome(`${base.name}-preview`, url, made)}`;
  show(options, { name, url, mcp_url: `${url}/mcp`, token: made }, text);
}

export const preview = new Command("preview")
  .description("put this checkout at a URL of its own, with its own stores and the sample shop")
  .option("--branch <branch>", "the branch whose preview it is; by default the one checked out")
  .option("--name <name>", "the Worker that it belongs to; by default the one in wrangler.toml", deskName)
  .option("--delete", "remove the preview and its stores")
  .option("--json", "print the result as one line of JSON")
  .action(run);
