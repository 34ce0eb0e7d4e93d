import { randomBytes } from "node:crypto";
import { parse, serialize } from "hono/utils/cookie";
import { requireHttps } from "../../model/access/loopback.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { dayMs } from "../../model/time/zone.ts";
import { addSignIn, removeSignIn, signInWithToken } from "../../store/access/sign-ins.ts";
import { readDirectly, writeDirectly } from "../../store/desk/desk.ts";
import type { Env } from "../../store/env.ts";
import { type Holder, hashOf, holderFrom, holderOf } from "./holders.ts";
import { rememberedHolder } from "./remembered.ts";

const signedInMs = 14 * dayMs;

/** The prefix keeps sibling subdomains from planting one. Desks on one machine share cookies, so there it has the port. */
function cookieName({ url }: Request): string {
  return url.startsWith("https:") ? "__Host-ticketdesk" : `ticketdesk-${new URL(url).port}`;
}

function cookieHeader(request: Request, secret: string, ms: number): string {
  const secure = request.url.startsWith("https:");
  return serialize(cookieName(request), secret, {
    httpOnly: true,
    secure,
    sameSite: "Lax",
    path: "/",
    maxAge: ms / 1000,
  });
}

export function cookieOf(request: Request): string | undefined {
  const header = request.headers.get("cookie");
  return header ? parse(header)[cookieName(request)] : undefined;
}

/** SameSite is not enough: a sibling subdomain, or another port of this machine, is the same site. */
export function requireOwnPage({ headers, url }: Request): void {
  const site = headers.get("sec-fetch-site");
  if (site ? site === "same-origin" : headers.get("origin") === new URL(url).origin) return;
  throw new DeskError("foreign_form");
}

/** Gives the `Set-Cookie` header. The cookie is a secret of its own, so it is of no use as a bearer token. */
export async function signInBrowser(env: Env, request: Request, token: string): Promise<string> {
  requireHttps(request.url);
  await holderOf(env, hashOf(token));
  const [secret, now] = [randomBytes(32).toString("base64url"), Date.now()];
  const signIn = { hash: hashOf(secret), token_hash: hashOf(token), expires_at: now + signedInMs };
  await writeDirectly(env, ...addSignIn(signIn, now));
  return cookieHeader(request, secret, signedInMs);
}

/** Gives the `Set-Cookie` header. */
export async function signOutBrowser(env: Env, request: Request): Promise<string> {
  const secret = cookieOf(request);
  if (secret) await writeDirectly(env, removeSignIn(hashOf(secret)));

  return cookieHeader(request, "", 0);
}

async function holderOfCookie(env: Env, secret: string): Promise<Holder> {
  const [[signIn], [token]] = await readDirectly(env, ...signInWithToken(hashOf(secret), Date.now()));
  if (!signIn) throw new DeskError("sign_in_ended");
  const holder = holderFrom(env, signIn.token_hash, token);
  const expiresAt = Math.min(holder.expiresAt, signIn.expires_at);
  return { ...holder, expiresAt, pass: { ...holder.pass, signIn: signIn.hash } };
}

/** Whom a browser's cookie stands for. One that has lapsed counts as none. */
export async function browserHolder(env: Env, request: Request): Promise<Holder | undefined> {
  const secret = cookieOf(request);
  if (!secret) return undefined;
  if (request.method !== "GET" && request.method !== "HEAD") requireOwnPage(request);
  try {
    return await rememberedHolder(env, `cookie\n${secret}`, () => holderOfCookie(env, secret));
  } catch (error) {
    if (!(error instanceof DeskError)) throw error;
  }
}
