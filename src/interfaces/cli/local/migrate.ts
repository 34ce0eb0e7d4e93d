import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { root } from "../wrangler/config.ts";
import { wrangler } from "../wrangler/run.ts";

/** Wrangler takes seconds to find that nothing is left to apply, so what it applied is noted beside the database. */
export async function migrate(folder: string): Promise<void> {
  const note = join(folder, "state/v3/d1/migrations.txt");
  const names = (await readdir(join(root, "drizzle"))).filter((name) => name.endsWith(".sql")).join("\n");
  if ((await readFile(note, "utf8").catch(() => null)) === names) return;
  const place = { cwd: folder, env: { WRANGLER_REGISTRY_PATH: join(folder, ".wrangler", "registry") } };
  await wrangler(["d1", "migrations", "apply", "DB", "--local", "-c", "wrangler.json", "--persist-to", "state"], place);
  await writeFile(note, names);
}
