import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { promisify, stripVTControlCharacters } from "node:util";

export const quiet = {
  // Without these, wrangler calls out at start-up: for a newer version, for `request.cf` and to send metrics.
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_SEND_METRICS: "false",
  // Its log files would keep all that it prints, credentials included.
  WRANGLER_WRITE_LOGS: "false",
};

/** The package's main file, as its bin script would only start it in one more process. */
const main = () => createRequire(import.meta.url).resolve("wrangler");

interface Place {
  cwd?: string;
  env?: Record<string, string>;
}

const at = ({ cwd, env }: Place) => ({ cwd, env: { ...process.env, ...quiet, ...env } as NodeJS.ProcessEnv });

/** Runs wrangler to its end and gives its output, or throws what it complained of. */
export async function wrangler(values: readonly string[], place: Place = {}): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [main(), ...values], at(place));
    return stripVTControlCharacters(stdout);
  } catch (error) {
    const { stderr, stdout, message } = error as Error & { stdout?: string; stderr?: string };
    throw new Error(`wrangler ${values[0]} failed.\n${stripVTControlCharacters(stderr || stdout || message).trim()}`);
  }
}
