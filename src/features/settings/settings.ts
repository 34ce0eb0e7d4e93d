import { requireScope } from "../../model/access/caller.ts";
import { parseInput } from "../../model/errors/input.ts";
import { clockSettings, newSettings, type Settings } from "../../model/settings.ts";
import { differences } from "../../model/tickets/edit.ts";
import { refuseWhileRestoring } from "../../store/commit/commit.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { mergePatch } from "../../store/settings.ts";
import { adopt, liveRebuild, rebuild } from "./rebuild-rollups.ts";

export function readSettings(desk: Desk): Settings {
  requireScope(desk.caller, "read");
  return desk.settings;
}

/** Applies a JSON merge patch: null restores a default. With a `job_id`, the settings take effect when that job ends. */
export async function updateSettings(desk: Desk, patch: unknown): Promise<{ settings: Settings; job_id?: string }> {
  requireScope(desk.caller, "admin");
  await refuseWhileRestoring(desk);
  const latest = ((await liveRebuild(desk)) ?? desk.state).settings;
  const [[patched]] = await desk.read(mergePatch(latest, patch));
  const settings = parseInput(newSettings, JSON.parse(patched?.json ?? "null"));
  if (desk.state.rebuild || differences(clockSettings, desk.settings, settings).length) {
    return { settings, job_id: await rebuild(desk, settings) };
  }
  await adopt(desk, settings);
  return { settings };
}
