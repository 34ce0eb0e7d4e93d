import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { warn } from "../output.ts";
import { readConfig, root, writeConfig } from "../wrangler/config.ts";
import { keptBundle } from "./bundle.ts";
import { migrate } from "./migrate.ts";
import type { Launch } from "./runtime.ts";

export interface LocalDesk {
  url: string;
  /** Settles when the runtime has ended. */
  ended: Promise<unknown>;
  stop(): void;
}

/** Migrates the desk in `folder`, and runs it on loopback. Without an owner's token it asks for no sign-in. */
export async function startLocalDesk(folder: string, port: number, ownerToken?: string): Promise<LocalDesk> {
  const config = await readConfig();
  await writeConfig(folder, config);
  await writeFile(join(folder, ".gitignore"), "*\n");
  const [worker] = await Promise.all([keptBundle(folder), migrate(folder)]);
  const signIn: Launch["vars"] = ownerToken ? { OWNER_TOKEN: ownerToken } : { LOCAL_NO_AUTH: "1" };

  const child = fork(join(import.meta.dirname, "runtime.ts"), {
    execArgv: ["--import", pathToFileURL(join(root, "bin/strip-types.js")).href],
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  for (const input of [child.stdout, child.stderr]) {
    if (input) createInterface({ input }).on("line", (line) => warn(stripVTControlCharacters(line)));
  }
  const ended = once(child, "close");
  child.send({ folder, port, worker, vars: { ...config.vars, LOCAL_MAIL: "1", ...signIn } } satisfies Launch);
  const ready = await Promise.race([once(child, "message"), ended.then(() => null)]);
  if (!ready) throw new Error("The desk did not start; the reason is above.");
  return { url: ready[0], ended, stop: () => child.kill() };
}
