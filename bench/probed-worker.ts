import { readdirSync, readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { parseAst } from "vitest/node";

const probeFolder = "bench/probe";

/** A module runs only once, so the bundle becomes a function that gives its exports anew at each call. */
function asFunction(bundle: string) {
  const [imports, statements, exported] = [[], [], []];
  for (const { type, start, end, specifiers } of parseAst(bundle).body) {
    if (type === "ExportNamedDeclaration") exported.push(...specifiers);
    else (type === "ImportDeclaration" ? imports : statements).push(bundle.slice(start, end));
  }
  const exports = exported.map(({ exported, local }) => `${exported.name}: ${local.name}`);
  return [...imports, "export default function () {", ...statements, `return { ${exports} };`, "}"].join("\n");
}

function entryFor(durableObjects = {}) {
  return [
    'import { probe } from "./probe/index.ts";',
    'import evaluate from "./index.js";',
    "const { worker, objectClass } = probe(evaluate);",
    "export default worker;",
    ...Object.entries(durableObjects).map(
      ([binding, { className }]) => `export const ${className} = objectClass("${className}", "${binding}");`,
    ),
  ].join("\n");
}

/** Miniflare's options for a built Worker, with the probe around the same bundle. */
export function probedWorker(worker) {
  const [bundle, ...assets] = worker.modules;
  const module = (name, contents) => ({ type: "ESModule", path: join(worker.modulesRoot, name), contents });
  const probeModule = (file) =>
    module(`probe/${file}`, stripTypeScriptTypes(readFileSync(join(probeFolder, file), "utf8")));
  return {
    ...worker,
    name: `${worker.name}-probed`,
    compatibilityFlags: [...worker.compatibilityFlags, "unsafe_module"],
    modules: [
      module("entry.js", entryFor(worker.durableObjects)),
      module("index.js", asFunction(readFileSync(bundle.path, "utf8"))),
      ...readdirSync(probeFolder).map(probeModule),
      ...assets,
    ],
  };
}
