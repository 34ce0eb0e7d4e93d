/** Fails if two folders in `src` import each other, however indirectly, or if a folder has grown into a heap. */
import { globSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** For each file or folder, the neighbours that it imports from, each with one import as an example. */
const imports = new Map<string, Map<string, string>>();

for (const file of globSync("src/**/*.{ts,tsx}")) {
  for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
    const [from, to] = [file.split(sep), join(dirname(file), specifier).split(sep)];
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    imports
      .getOrInsert(join(...from.slice(0, depth)), new Map())
      .set(join(...to.slice(0, depth)), `${file} imports ${specifier}`);
  }
}

const finished = new Set<string>();

function follow(entry: string, path: string[]): void {
  if (path.includes(entry)) {
    const circle = path.slice(path.indexOf(entry));
    const examples = circle.map((from, index) => imports.get(from)?.get(circle[index + 1] ?? entry));
    console.error(`These import each other: ${circle.join(", ")}\n  ${examples.join("\n  ")}`);
    process.exitCode = 1;
  } else if (!finished.has(entry)) {
    for (const next of imports.get(entry)?.keys() ?? []) follow(next, [...path, entry]);
    finished.add(entry);
  }
}

for (const entry of imports.keys()) follow(entry, []);

const maxFiles = 20;
const files = globSync("{src,test}/**/*.*").filter((file) => !file.includes(join("catalog", "tools")));
for (const [folder, { length }] of Map.groupBy(files, dirname)) {
  if (length <= maxFiles) continue;
  console.error(`${folder} has ${length} files. Group them in folders of at most ${maxFiles}.`);
  process.exitCode = 1;
}
