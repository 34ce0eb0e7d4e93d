import { createHash } from "node:crypto";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join, resolve } from "node:path";

const keptFile = ".wrangler/test-bundle.json";

/** Everything that the bundle and its options are made from. */
const sources = [
  "src/**/*.*",
  "drizzle/*.sql",
  "test/interfaces/mcp/*.ts",
  "test/support/worker/*.ts",
  "test/support/harness/{build,bundle}.ts",
  "{package.json,package-lock.json,tsconfig.json,wrangler.toml}",
];

function hashOfSources() {
  const hash = createHash("sha256");
  for (const path of globSync(sources, { exclude: ["**/*.test.ts"] }).sort()) {
    hash.update(`${path}\0`).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** The options hold each module's text, so that no run depends on files that another may replace. */
async function buildAndKeep(hash: string, env) {
  const { buildWorker, migrationFilesIn } = await import("./build.ts");
  await mkdir(".wrangler", { recursive: true });
  const folder = await mkdtemp(resolve(".wrangler/test-"));
  try {
    const worker = await buildWorker("wrangler.toml", folder, { watched: true, env });
    for (const module of worker.modules) module.contents = await readFile(module.path, "utf8");
    worker.bindings = { ...worker.bindings, TEST_MIGRATIONS: await migrationFilesIn("drizzle") };
    await writeFile(join(folder, "kept.json"), JSON.stringify({ hash, worker }));
    await rename(join(folder, "kept.json"), keptFile);
    return worker;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function currentBundle(env) {
  const hash = hashOfSources();
  const kept = await readFile(keptFile, "utf8").then(JSON.parse, () => undefined);
  return kept?.hash === hash ? kept.worker : buildAndKeep(hash, env);
}

/** Hands the bundled Worker to the tests' processes. It is built when the first asks, so a pure test never waits. */
export default async function serveBundle(project) {
  let bundle: Promise<object>;
  const server = createServer((_, response) => {
    bundle ??= currentBundle(project.config.env);
    bundle.then(
      (worker) => response.end(JSON.stringify(worker)),
      (error) => response.writeHead(500).end(error.message),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  project.provide("bundleUrl", `http://127.0.0.1:${server.address().port}`);
  return () => server[Symbol.asyncDispose]();
}
