// Lets a process load the package's TypeScript. The command imports this, and so does each process that it starts.
import { readFileSync } from "node:fs";
import module from "node:module";

/** Node strips types by itself everywhere but under node_modules, which is where an installed package lives. */
function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  // The call that does it still announces itself as experimental.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const source = module.stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
  process.emitWarning = emitWarning;
  return { format: "module", source, shortCircuit: true };
}

module.enableCompileCache();
if (import.meta.url.includes("/node_modules/")) module.registerHooks({ load });
