import { createHash, randomUUID } from "node:crypto";
import { scopes } from "../src/model/access/caller.ts";
import { openConsent, redirectUri } from "../test/support/oauth.ts";
import { Client, type Credential } from "./client.ts";

export const credentialKinds = { named: "a named token", oauth: "an OAuth token", owner: "the owner token" };

async function post(origin: string, token: string, path: string, request) {
  const client = new Client(origin, token, "sessionless");
  const { text } = await client.http(path, request).finally(() => client.close());
  return JSON.parse(text);
}

/** Registers an app and has `consent(url)` approve it, as a host and its user would. */
async function signIn(resource: string, consent: (url: string) => Promise<Response>) {
  const { origin } = new URL(resource);
  const app = { client_name: "Benchmark", redirect_uris: [redirectUri], token_endpoint_auth_method: "none" };
  const { client_id } = await post(origin, "", "/oauth/register", { json: app });
  const code_verifier = randomUUID() + randomUUID();
  const query = new URLSearchParams({
    response_type: "code",
    client_id,
    resource,
    redirect_uri: redirectUri,
    code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
    code_challenge_method: "S256",
  });
  const approval = await consent(`${origin}/authorize?${query}`);
  const code = new URL(approval.headers.get("location")).searchParams.get("code");
  const grant = { grant_type: "authorization_code", client_id, code, code_verifier, redirect_uri: redirectUri };
  const answer = await fetch(`${origin}/oauth/token`, { method: "POST", body: new URLSearchParams(grant) });
  return (await answer.json()).access_token;
}

/** An OAuth token is good for one MCP endpoint, so other requests bring the named token that it was granted with. */
export async function credentialFor(kind: string, origin: string, ownerToken: string): Promise<Credential> {
  if (kind === "owner") return ownerToken;
  const json = { name: `bench ${randomUUID()}`, scopes: ["admin"] };
  const { token } = await post(origin, ownerToken, "/api/tokens", { json });
  if (kind === "named") return token;
  const consent = async (url) => (await openConsent(url)).submit({ token, scopes });
  return { token, mcp: await signIn(`${origin}/mcp`, consent), sse: await signIn(`${origin}/sse`, consent) };
}

export function baselineCredential(origin: string): Promise<Credential> {
  return signIn(origin, (url) => fetch(url, { redirect: "manual" }));
}

/** An access token lasts an hour, and the pauses of one run add up to more. A host would refresh it between calls. */
export async function prolongAccessTokens(namespace: KVNamespace) {
  for (const { name } of (await namespace.list({ prefix: "token:" })).keys) {
    const record = JSON.parse(await namespace.get(name));
    await namespace.put(name, JSON.stringify({ ...record, expiresAt: record.expiresAt + 365 * 86_400 }));
  }
}
