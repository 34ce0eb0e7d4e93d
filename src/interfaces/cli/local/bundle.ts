import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, matchesGlob } from "node:path";
import type { V4ModuleDefinition, V4WorkerOptions } from "miniflare";
import { root } from "../wrangler/config.ts";
import { quiet, wrangler } from "../wrangler/run.ts";

/** What the bundle is made from. An installed package has no lock file, and pins its dependencies in package.json. */
const sources = ["src/**/*.*", "{package.json,package-lock.json,tsconfig.json}"];

function hashOfSources(configFile: string): string {
  const hash = createHash("sha256").update(readFileSync(configFile));
  for (const path of globSync(sources, { cwd: root }).sort()) {
    hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hash.digest("hex");
}

/** Bundles the Worker as `wrangler deploy` would, and gives the options with which Miniflare runs it. */
async function build(folder: string, configFile: string, out: string): Promise<V4WorkerOptions> {
  const entry = join(root, "src/local.ts");
  Object.assign(process.env, quiet);
  const [{ unstable_getMiniflareWorkerOptions, unstable_readConfig }] = await Promise.all([
    import("wrangler"),
    wrangler(["deploy", entry, "-c", configFile, "--dry-run", "--outdir", out], { cwd: folder }),
  ]);
  const config = unstable_readConfig({ config: configFile });
  // Variables are given at each start, so that no secret is kept with the bundle.
  const { modulesRules = [], bindings, ...options } = unstable_getMiniflareWorkerOptions(config).workerOptions;
  const assets = (await readdir(out)).flatMap((name): V4ModuleDefinition[] => {
    const rule = modulesRules.find(({ include }) => include.some((glob) => matchesGlob(name, glob)));
    return rule ? [{ type: rule.type, path: join(out, name) }] : [];
  });
  const modules: V4ModuleDefinition[] = [{ type: "ESModule", path: join(out, "local.js") }, ...assets];
  return { ...options, name: config.name, modulesRoot: out, modules };
}

/** The bundled Worker for the desk in `folder`. It is kept there, and built again only when a source has changed. */
export async function keptBundle(folder: string): Promise<V4WorkerOptions> {
  const [configFile, out] = [join(folder, "wrangler.json"), join(folder, "bundle")];
  const record = join(out, `${hashOfSources(configFile)}.json`);
  if (existsSync(record)) {
    const kept: V4WorkerOptions & { modulesRoot: string } = JSON.parse(await readFile(record, "utf8"));
    // Its paths are absolute, and the folder may have been moved or copied.
    if (kept.modulesRoot === out) return kept;
  }
  await rm(out, { recursive: true, force: true });
  const worker = await build(folder, configFile, out);
  await writeFile(`${record}.new`, JSON.stringify(worker));
  await rename(`${record}.new`, record);
  return worker;
}
