import { hourMs, offsetAt } from "../../../model/time/zone.ts";
import { warn } from "../output.ts";
import type { WranglerConfig } from "../wrangler/config.ts";
import type { Account } from "./account.ts";
import { query } from "./release.ts";

/** D1's locations. A Worker can be placed only by another cloud's region, so each has one that lies within it. */
const regions = {
  wnam: "aws:us-west-1",
  enam: "aws:us-east-1",
  weur: "aws:eu-west-3",
  eeur: "aws:eu-central-1",
  apac: "aws:ap-east-1",
  oc: "aws:ap-southeast-2",
};

/** Asia is too wide for one region, so there the database's data centre decides. */
const asianRegions: Record<string, string> = {
  SIN: "aws:ap-southeast-1",
  NRT: "aws:ap-northeast-1",
  KIX: "aws:ap-northeast-3",
  ICN: "aws:ap-northeast-2",
};

export type Location = keyof typeof regions;

export const locations = Object.keys(regions) as Location[];

/** Goes by the zone's standard time, so that the answer is the same all year. */
export function locationOfZone(zone: string): Location {
  const year = new Date().getUTCFullYear();
  const hours = Math.min(...[0, 6].map((month) => offsetAt(zone, Date.UTC(year, month)))) / hourMs;
  if (/^(Australia|Pacific)\//.test(zone) && hours > 0) return "oc";
  if (hours <= -7) return "wnam";
  if (hours <= -2) return "enam";
  if (hours <= 1) return "weur";
  return hours <= 4 ? "eeur" : "apac";
}

/**
 * The placement that runs the Worker beside its database. It asks the database where it is, because a location is only
 * a hint, and a later deploy may run in another time zone. A placement in `wrangler.toml` comes first.
 */
export async function placementFor(account: Account, config: WranglerConfig, asked?: Location): Promise<unknown> {
  const { meta } = await query(account, config, "select 1");
  const location = locations.find((name) => name === meta.served_by_region?.toLowerCase()) ?? asked;
  if (asked && location !== asked) warn(`The database is in ${location}, not ${asked}. A database cannot be moved.`);
  if (config.placement) return config.placement;
  if (!location) return void warn("Cloudflare did not say where the database is. Name its place with --location.");
  warn(`Placing the Worker beside its database, in ${location}`);
  return { region: asianRegions[meta.served_by_colo ?? ""] ?? regions[location] };
}
