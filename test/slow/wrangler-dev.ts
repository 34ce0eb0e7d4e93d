import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { readConfig, writeConfig } from "../../src/interfaces/cli/wrangler/config.ts";
import { quiet, wrangler } from "../../src/interfaces/cli/wrangler/run.ts";

/** Migrates a desk and runs it under plain `wrangler dev`, which is also how `serve` made its folders in 0.1.0. */
export async function wranglerDev(folder: string) {
  await writeConfig(folder, { ...(await readConfig()), vars: { LOCAL_NO_AUTH: "1" } });
  const common = ["--config", "wrangler.json", "--persist-to", "state"];
  const env = {
    X_LOCAL_EXPLORER: "false",
    X_LOCAL_OBSERVABILITY: "false",
    WRANGLER_REGISTRY_PATH: join(folder, ".wrangler", "registry"),
  };
  await wrangler(["d1", "migrations", "apply", "DB", "--local", ...common], { cwd: folder, env });
  const listen = ["--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0", "--log-level", "warn"];
  const child = fork(createRequire(import.meta.url).resolve("wrangler"), ["dev", ...listen, ...common], {
    cwd: folder,
    execArgv: [],
    env: { ...process.env, ...quiet, ...env },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const ended = once(child, "exit");
  const ready = await Promise.race([once(child, "message"), ended.then(() => null)]);
  if (!ready) throw new Error("wrangler dev did not start.");
  async function stop() {
    child.kill();
    await ended;
  }
  return { url: `http://127.0.0.1:${JSON.parse(ready[0]).port}`, stop };
}
