import type { WranglerConfig } from "../wrangler/config.ts";
import { wrangler } from "../wrangler/run.ts";

interface Envelope<Result> {
  success: boolean;
  result: Result;
  errors?: { code: number; message: string }[];
}

class Missing extends Error {}

/** No such bucket, Worker, environment, preview or deployment. Wrangler goes by these too, as not all come with a 404. */
const missingCodes = [10006, 10007, 10090, 10025, 10222];

type Call = <Result>(method: string, path: string, body?: unknown, headers?: Record<string, string>) => Promise<Result>;

export interface Account {
  id: string;
  /** Gives the same sign-in to a wrangler that runs in another folder, with other .env files and profiles. */
  signInEnv: Record<string, string>;
  /** A call on Cloudflare's API, at a path beneath the account. */
  call: Call;
  /** The id of the account's zone with exactly this name. */
  zoneId(name: string): Promise<string | undefined>;
}

/** Gives null for what Cloudflare says is not there. Any other failure proves nothing, and is thrown. */
export function unlessMissing<Result>(answer: Promise<Result>): Promise<Result | null> {
  return answer.catch((error) => {
    if (error instanceof Missing) return null;
    throw error;
  });
}

async function credentials(): Promise<Record<"headers" | "env", Record<string, string>>> {
  const found = await wrangler(["auth", "token", "--json"]).catch((cause: Error) => {
    throw new Error(`Sign in to Cloudflare with "npx wrangler login", or set CLOUDFLARE_API_TOKEN.\n${cause.message}`);
  });
  const { token, key, email } = JSON.parse(found.slice(found.indexOf("{")));
  return token
    ? { headers: { authorization: `Bearer ${token}` }, env: { CLOUDFLARE_API_TOKEN: token } }
    : {
        headers: { "x-auth-key": key, "x-auth-email": email },
        env: { CLOUDFLARE_API_KEY: key, CLOUDFLARE_EMAIL: email },
      };
}

async function onlyAccount(call: Call): Promise<string> {
  const accounts = await call<{ id: string; name: string }[]>("GET", "/accounts");
  if (accounts.length === 1 && accounts[0]) return accounts[0].id;
  const choices = accounts.map(({ id, name }) => `\n  ${id}  ${name}`).join("");
  throw new Error(`Say which Cloudflare account to use, in CLOUDFLARE_ACCOUNT_ID.${choices}`);
}

/** Uses wrangler's own sign-in. */
export async function signIn(config: WranglerConfig): Promise<Account> {
  const base = process.env.CLOUDFLARE_API_BASE_URL ?? "https://api.cloudflare.com/client/v4";
  const signedIn = await credentials();
  async function call<Result>(method: string, path: string, body?: unknown, more = {}): Promise<Result> {
    const headers = { ...signedIn.headers, "content-type": "application/json", ...more };
    const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) }).catch(({ cause }) => {
      throw new Error(`Cloudflare's API cannot be reached (${cause?.message}).`);
    });
    const answer = (await response.json().catch(() => null)) as Envelope<Result> | null;
    if (answer?.success) return answer.result;
    const reasons = answer?.errors?.map(({ code, message }) => `${message} (code ${code})`).join("; ");
    const missing = answer?.errors?.some(({ code }) => response.status === 404 || missingCodes.includes(code));
    throw new (missing ? Missing : Error)(`Cloudflare refused ${method} ${path}: ${reasons || response.status}`);
  }
  const id = config.account_id || process.env.CLOUDFLARE_ACCOUNT_ID || (await onlyAccount(call));
  return {
    id,
    signInEnv: signedIn.env,
    call: (method, path, ...rest) => call(method, `/accounts/${id}${path}`, ...rest),
    zoneId: async (name) => (await call<{ id: string }[]>("GET", `/zones?name=${name}&account.id=${id}`))[0]?.id,
  };
}
