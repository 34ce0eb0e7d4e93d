import { readDirectly } from "../../store/desk/desk.ts";
import { pureDemo } from "../../store/desk/row.ts";
import type { Env } from "../../store/env.ts";

export function isOn(flag: string | boolean | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(String(flag));
}

/** Never cached: an import's job exists before its first ticket does, and the desk must close at that moment. */
export async function isPublic(env: Env): Promise<boolean> {
  if (!isOn(env.PUBLIC_READ)) return false;
  const [open] = await readDirectly(env, pureDemo());
  return open.length > 0;
}
