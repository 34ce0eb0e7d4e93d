import type { AuthRequest, OAuthHelpers } from "@cloudflare/workers-oauth-provider";
import type { Context } from "hono";
import { authorizationServer, type GrantProps } from "../../../features/access/grants.ts";
import { hashOf, holderOf } from "../../../features/access/holders.ts";
import { envForProvider } from "../../../features/access/oauth-storage.ts";
import { limitSignIn } from "../../../features/access/rate-limits.ts";
import { assistantScopes, type Caller, may, type Scope, scopes } from "../../../model/access/caller.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { brief } from "../../../model/text.ts";
import { originOf, type Web } from "../../http/visit.ts";
import { consentPage, problemPage } from "./consent-page.tsx";

/** Reads the authorization request in the URL. Its faults go back to the client only once the client is known. */
async function withAuthRequest(
  c: Context<Web>,
  work: (oauth: OAuthHelpers, request: AuthRequest) => Promise<Response>,
): Promise<Response> {
  await limitSignIn(c.env, c.req.raw);
  const library = await import("@cloudflare/workers-oauth-provider");
  const oauth = (await authorizationServer(originOf(c))).getOAuthApi(envForProvider(c.env));
  try {
    const request = await oauth.parseAuthRequest(c.req.raw);
    if (request.codeChallenge) return await work(oauth, request);
    return problemPage(c, "The app must use PKCE.");
  } catch (error) {
    if (error instanceof library.CimdFetchError) return problemPage(c, "The app's description could not be fetched.");
    if (!(error instanceof library.AuthorizationError)) throw error;
    // Anyone can register a client, so an automatic redirect would let them bounce visitors off the desk's address.
    return problemPage(c, error.description, error.redirectTo);
  }
}

/** Reaching customers is offered only when the app asks for it, and running the desk must always be ticked by hand. */
function offered({ scope }: AuthRequest): Scope[] {
  const asked = scopes.filter((name) => name !== "admin" && scope.includes(name));
  return asked.length ? asked : [...assistantScopes];
}

export function askConsent(c: Context<Web>): Promise<Response> {
  return withAuthRequest(c, async (oauth, request) => {
    const app = await oauth.describeConsent(request);
    const { handle, headers } = await oauth.beginConsent(request);
    for (const cookie of headers.getSetCookie()) c.header("Set-Cookie", cookie, { append: true });
    return consentPage(c, { app, handle, ticked: offered(request) });
  });
}

async function signedIn(c: Context<Web>, tokenHash: string): Promise<Caller | undefined> {
  try {
    return (await holderOf(c.env, tokenHash)).caller;
  } catch (error) {
    if (!(error instanceof DeskError)) throw error;
  }
}

export function answerConsent(c: Context<Web>): Promise<Response> {
  return withAuthRequest(c, async (oauth, shown) => {
    const form = new URLSearchParams(await c.req.text());
    const handle = form.get("handle") ?? "";
    if (form.get("decision") !== "allow") {
      const { headers } = await oauth.denyConsent(c.req.raw, handle);
      return new Response(null, { status: 303, headers });
    }
    const ticked = scopes.filter((scope) => form.getAll("scope").includes(scope));
    const tokenHash = hashOf(form.get("token")?.trim() ?? "");
    const caller = await signedIn(c, tokenHash);
    const granted = ticked.filter((scope) => caller && may(caller, scope));
    if (!caller || granted.length === 0) {
      const app = await oauth.describeConsent(shown);
      return consentPage(c, { app, handle, ticked, problem: caller ? "nothingGranted" : "badToken" });
    }
    const { request, headers } = await oauth.approveConsent(c.req.raw, handle, { scope: granted });
    const { clientName } = await oauth.describeConsent(request);
    const { redirectTo } = await oauth.completeAuthorization({
      request,
      userId: caller.id,
      metadata: {},
      scope: granted,
      props: { tokenHash, clientName: brief(clientName, 40) } satisfies GrantProps,
      revokeExistingGrants: false,
    });
    headers.set("Location", redirectTo);
    return new Response(null, { status: 303, headers });
  });
}
