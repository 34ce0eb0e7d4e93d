import { execFile } from "node:child_process";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { unstable_getMiniflareWorkerOptions, unstable_readConfig, unstable_splitSqlQuery } from "wrangler";

/** A Worker's exports must be static, so the entry that wraps each of its object classes is written out. */
function entryFor({ main, durable_objects }) {
  return [
    // First, because the bundler makes zod lazy for the harness, and then never starts it for the v1 SDK.
    `import { watchObject, watchWorker } from ${JSON.stringify(resolve("test/support/worker/entry.ts"))};`,
    `import * as product from ${JSON.stringify(main)};`,
    "export default watchWorker(product.default);",
    ...durable_objects.bindings.map(
      ({ name, class_name }) => `export const ${class_name} = watchObject(product.${class_name}, "${name}");`,
    ),
  ].join("\n");
}

/** The statements of each migration, by the name of its file and in order. */
export async function migrationFilesIn(folder: string) {
  const files = (await readdir(folder)).filter((name) => name.endsWith(".sql")).sort();
  const texts = await Promise.all(files.map((name) => readFile(join(folder, name), "utf8")));
  return Object.fromEntries(files.map((name, index) => [name, unstable_splitSqlQuery(texts[index])]));
}

export const migrationsIn = async (folder: string) => Object.values(await migrationFilesIn(folder)).flat();

/**
 * Bundles a Worker into a folder as `wrangler deploy` would, and gives its options for Miniflare.
 * A watched one has its bindings counted and checked, and answers the harness under `/__test/`.
 */
export async function buildWorker(configFile: string, folder: string, { watched = false, env = {} } = {}) {
  const config = unstable_readConfig({ config: configFile });
  const entry = watched ? join(folder, "index.js") : config.main;
  const out = join(folder, "out");
  await mkdir(folder, { recursive: true });
  if (watched) await writeFile(entry, entryFor(config));
  await promisify(execFile)(
    process.execPath,
    ["node_modules/wrangler/wrangler-dist/cli.js", "deploy", entry, "-c", configFile, "--dry-run", "--outdir", out],
    { env: { ...process.env, ...env } },
  );
  const { modulesRules, ...options } = unstable_getMiniflareWorkerOptions(config).workerOptions;
  const assets = (await readdir(out)).flatMap((name) => {
    const rule = modulesRules.find(({ include }) => include.some((glob) => name.endsWith(glob.split("*").at(-1))));
    return rule && name !== "README.md" && !name.startsWith("index.js")
      ? [{ type: rule.type, path: join(out, name) }]
      : [];
  });
  return {
    ...options,
    name: config.name,
    modulesRoot: out,
    modules: [{ type: "ESModule", path: join(out, "index.js") }, ...assets],
    compatibilityFlags: [...options.compatibilityFlags, ...(watched ? ["unsafe_module"] : [])],
  };
}
