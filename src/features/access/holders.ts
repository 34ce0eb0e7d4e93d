import { createHash } from "node:crypto";
import { anonymous, type Caller, owner, type Scope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { endedTokens, recordUse, tokenByHash } from "../../store/access/tokens.ts";
import { readDirectly, writeDirectly } from "../../store/desk/desk.ts";
import type { Env } from "../../store/env.ts";
import { isPublic } from "./public-read.ts";

export const tokenPrefix = "td_";

/** Whom a credential stands for, and until when at the latest. */
export interface Holder {
  caller: Caller;
  expiresAt: number;
}

export function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

/** Hashes are compared, never tokens, so the time that a comparison takes tells nothing about a token. */
export async function holderOf(env: Env, hash: string): Promise<Holder> {
  const ownerToken = env.OWNER_TOKEN?.trim();
  if (ownerToken && hash === hashOf(ownerToken)) {
    return { caller: { ...owner, credential: ownerCredential(env) }, expiresAt: Infinity };
  }
  const now = Date.now();
  const [[token]] = await writeDirectly(env, tokenByHash(hash), recordUse(hash, now));
  if (!token) throw new DeskError("unknown_token");
  const expiresAt = token.expires_at ?? Infinity;
  if (token.revoked_at !== null || expiresAt <= now) {
    throw new DeskError(token.revoked_at === null ? "token_expired" : "token_revoked");
  }
  return { caller: { id: token.id, name: token.name, scopes: token.scopes.split(" ") as Scope[] }, expiresAt };
}

const ownerCredentialPrefix = `${owner.id} `;

/** Changes with the owner token. */
export function ownerCredential(env: Env): string {
  return ownerCredentialPrefix + hashOf(env.OWNER_TOKEN?.trim() ?? "");
}

export function isFormerOwnerToken(env: Env, credential: string): boolean {
  return credential.startsWith(ownerCredentialPrefix) && credential !== ownerCredential(env);
}

/** Which of these credentials would no longer be let in. Open streams make no requests, so they are checked by this. */
export async function lapsedCredentials(env: Env, credentials: readonly string[]): Promise<string[]> {
  const lapsed = credentials.filter((credential) => isFormerOwnerToken(env, credential));
  if (credentials.includes(anonymous.id) && !(await isPublic(env))) lapsed.push(anonymous.id);
  const tokenIds = credentials.filter((credential) => !credential.startsWith(owner.id) && credential !== anonymous.id);
  if (tokenIds.length === 0) return lapsed;
  const [ended] = await readDirectly(env, endedTokens(tokenIds));
  return [...lapsed, ...ended.map(({ id }) => id)];
}
