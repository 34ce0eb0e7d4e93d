import { randomBytes } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InvalidArgumentError } from "commander";
import { shortestOwnerToken } from "../../../model/access/caller.ts";
import { api, request, send } from "../http.ts";
import type { DeskOptions } from "../options.ts";
import { warn } from "../output.ts";
import { type WranglerConfig, writeConfig } from "../wrangler/config.ts";
import { wrangler } from "../wrangler/run.ts";
import type { Account } from "./account.ts";

const answersWithinMs = 180_000;

export function deskName(text: string): string {
  if (/^[a-z][a-z0-9-]{1,28}[a-z0-9]$/.test(text) && !text.includes("-preview")) return text;
  throw new InvalidArgumentError('Use 3 to 30 lower-case letters, digits and hyphens, without "-preview".');
}

/** The token in an environment variable, if there is one. */
export function givenToken(variable: string): string | undefined {
  const token = process.env[variable]?.trim() || undefined;
  if (token && (token.length < shortestOwnerToken || !/^[!-~]+$/.test(token))) {
    throw new Error(`${variable} must be ${shortestOwnerToken} or more ASCII characters, without spaces.`);
  }
  return token;
}

export function newToken(variable: string): string {
  if (process.env.CI) throw new Error(`Set the secret ${variable}: a token made here would be printed in the CI log.`);
  return randomBytes(32).toString("hex");
}

/** Runs wrangler on a configuration of its own, in a private folder that does not outlast it. */
async function wranglerWith(account: Account, config: WranglerConfig, values: string[], token?: string) {
  const folder = await mkdtemp(join(tmpdir(), "ticketdesk-"));
  const [secrets, output] = [join(folder, "secrets.json"), join(folder, "output.jsonl")];
  try {
    await writeFile(output, "");
    if (token) await writeFile(secrets, JSON.stringify({ OWNER_TOKEN: token }));
    await writeConfig(folder, { ...config, account_id: account.id });
    const all = [...values, "--config", "wrangler.json", ...(token ? ["--secrets-file", secrets] : [])];
    await wrangler(all, { cwd: folder, env: { ...account.signInEnv, WRANGLER_OUTPUT_FILE_PATH: output } });
    return (await readFile(output, "utf8")).split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function migrate(account: Account, config: WranglerConfig): Promise<void> {
  warn("Migrating the database");
  await wranglerWith(account, config, ["d1", "migrations", "apply", "DB", "--remote"]);
}

interface Answer<Row> {
  results: Row[];
  meta: Pick<D1Meta, "served_by_region" | "served_by_colo">;
}

export async function query<Row>(
  account: Account,
  config: WranglerConfig,
  sql: string,
  ...params: string[]
): Promise<Answer<Row>> {
  const id = config.d1_databases.find(({ binding }) => binding === "DB")?.database_id;
  const [answer] = await account.call<Answer<Row>[]>("POST", `/d1/database/${id}/query`, { sql, params });
  return { results: answer?.results ?? [], meta: answer?.meta ?? {} };
}

/** Runs `wrangler deploy` or `wrangler preview`, with the token as a secret, and gives the desk's origin. */
export async function upload(
  account: Account,
  config: WranglerConfig,
  values: string[],
  token?: string,
): Promise<string> {
  warn("Uploading the Worker");
  const result = (await wranglerWith(account, config, values, token)).find(({ type }) => type === values[0]);
  const targets: string[] = result?.targets ?? result?.preview_urls ?? [];
  const domain = targets
    .map((target) => /^(\S+) \(custom domain(?!.*production: disabled)/.exec(target)?.[1])
    .find(Boolean);
  const url = domain ? `https://${domain}` : targets.find((target) => /^https?:\/\//.test(target));
  if (!url)
    throw new Error("The Worker is uploaded but has no URL. Turn on workers.dev and Preview URLs in its settings.");
  return new URL(url).origin;
}

/** Waits until the desk is healthy and takes its token, and makes sure that it refuses a stranger. */
export async function checkDesk(desk: DeskOptions): Promise<void> {
  warn(`Waiting for ${desk.url}`);
  for (const deadline = Date.now() + answersWithinMs; ; await sleep(2000)) {
    try {
      await request({ url: desk.url }, "/health");
      if (desk.token) await api(desk, "GET", "/api/settings");
      break;
    } catch (error) {
      if (Date.now() > deadline) throw new Error(`The desk is uploaded but not healthy. ${(error as Error).message}`);
    }
  }
  // A write, as a demo may be open to anonymous reading. It changes nothing.
  const { status } = await send({ url: desk.url }, "/api/settings", {
    method: "PATCH",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  if (status !== 401 && status !== 403) throw new Error(`The desk answered ${status} to a caller without a token.`);
}

/** How to connect. The token is shown only if it was made here, as nobody else has it. */
export function welcome(name: string, url: string, madeToken: string | undefined): string {
  const bearer = `Bearer ${madeToken ?? "YOUR_TOKEN"}`;
  const server = { type: "http", url: `${url}/mcp`, headers: { Authorization: bearer } };
  return `
  MCP URL      ${url}/mcp
  Owner token  ${madeToken ? `${madeToken}\n               Keep it now: it is not shown again.` : "the one you have"}

Claude Code:
  claude mcp add --transport http ${name} ${url}/mcp --header "Authorization: ${bearer}"
Clients with a JSON configuration:
  ${JSON.stringify({ mcpServers: { [name]: server } })}
This command line:
  export TICKETDESK_URL=${url} TICKETDESK_TOKEN=${madeToken ?? "YOUR_TOKEN"}`;
}
