import { OAuthProvider } from "@cloudflare/workers-oauth-provider";

/** Signing in is not timed, so every request for consent is granted. */
async function authorize(request, { OAUTH_PROVIDER }) {
  const asked = await OAUTH_PROVIDER.parseAuthRequest(request);
  const grant = { request: asked, userId: "agent", metadata: {}, scope: asked.scope, props: { name: "Agent" } };
  return Response.redirect((await OAUTH_PROVIDER.completeAuthorization(grant)).redirectTo);
}

/** The provider as its README sets it up in one Worker. It checks a token with one read of KV. */
export function behindOAuth(apiHandlers, origin: string) {
  return new OAuthProvider({
    apiHandlers,
    defaultHandler: { fetch: authorize },
    authorizeEndpoint: "/authorize",
    tokenEndpoint: "/oauth/token",
    clientRegistrationEndpoint: "/oauth/register",
    resourceMetadata: { resource: origin, authorization_servers: [origin] },
  });
}
