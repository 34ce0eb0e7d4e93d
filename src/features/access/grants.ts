import type { OAuthAuthorizationServer } from "@cloudflare/workers-oauth-provider";
import { may, scopes } from "../../model/access/caller.ts";
import { requireHttps } from "../../model/access/loopback.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { tokenById } from "../../store/access/tokens.ts";
import { readDirectly } from "../../store/desk/desk.ts";
import type { Env } from "../../store/env.ts";
import { type Holder, holderFrom, holderOf } from "./holders.ts";
import { accessTokenSeconds, idOfAccessToken } from "./oauth-storage.ts";

/** What a grant remembers. It is only as good as the token that the person signed in with, which D1 can revoke. */
export interface GrantProps {
  tokenHash: string;
  clientName: string;
}

export const oauthPaths = { authorize: "/authorize", token: "/oauth/token", register: "/oauth/register" } as const;

/** Each MCP endpoint is an OAuth resource of its own, because clients compare it with the URL that they were given. */
export const resourcePaths = ["/mcp", "/sse"] as const;

export function resourcePathOf(path: string): string | undefined {
  return resourcePaths.find((resource) => path === resource || path.startsWith(`${resource}/`));
}

/** Most requests bring a plain token, so the provider is loaded only when it is needed. */
export async function authorizationServer(origin: string): Promise<OAuthAuthorizationServer<Env>> {
  requireHttps(origin);
  const { OAuthAuthorizationServer, OAuthError } = await import("@cloudflare/workers-oauth-provider");
  return new OAuthAuthorizationServer<Env>({
    issuer: origin,
    resources: resourcePaths.map((path) => origin + path),
    defaultResource: origin + resourcePaths[0],
    authorizeEndpoint: oauthPaths.authorize,
    tokenEndpoint: oauthPaths.token,
    clientRegistrationEndpoint: oauthPaths.register,
    scopesSupported: [...scopes],
    clientIdMetadataDocumentEnabled: true,
    allowPrivateUseRedirectUris: true,
    accessTokenTTL: accessTokenSeconds,
    refreshTokenIdleTTL: 30 * 86_400,
    async tokenExchangeCallback({ env, props }) {
      await holderOf(env, (props as GrantProps).tokenHash).catch((error: unknown) => {
        throw error instanceof DeskError ? new OAuthError("invalid_grant", { description: error.message }) : error;
      });
    },
    onError: ({ code, status, internal }) =>
      console.warn({ event: "oauth_refused", code, status, reason: internal?.reason }),
  });
}

export async function holderOfGrant(env: Env, origin: string, path: string, accessToken: string): Promise<Holder> {
  const server = await authorizationServer(origin);
  // An access token starts with the id of whoever consented, so D1 need not wait for KV.
  const [grant, [[token]]] = await Promise.all([
    server.validateToken<GrantProps>(origin + path, accessToken, env),
    readDirectly(env, tokenById(accessToken.split(":", 1).join())),
  ]);
  if (!grant) throw new DeskError("access_token_expired");
  const { caller, expiresAt, pass, usedAt } = holderFrom(env, grant.props.tokenHash, token);
  return {
    usedAt,
    pass: { ...pass, accessToken: idOfAccessToken(accessToken) },
    caller: {
      ...caller,
      name: `${caller.name} (${grant.props.clientName})`,
      scopes: scopes.filter((scope) => grant.scope.includes(scope) && may(caller, scope)),
    },
    expiresAt: Math.min(expiresAt, grant.expiresAt * 1000),
  };
}
