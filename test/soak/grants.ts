import { allowing, hostApp, signInWithOAuth } from "../support/oauth.ts";
import type { Run } from "./run.ts";

/** Signs an app in once. `renew` then gives a fresh access token, and no fault may make it need consent again. */
export async function grantFor(run: Run, transport: string, { name, token }) {
  const app = hostApp("app");
  const consent = allowing({ token, scopes: ["read", "write", "reply"] });
  await (await signInWithOAuth(run.desk.url, transport, app, consent)).close();
  let { refresh_token } = app.kept.tokens;
  async function renew() {
    const form = { grant_type: "refresh_token", refresh_token, client_id: app.kept.client.client_id };
    const tokens = await run.api("/oauth/token", { token: null, method: "POST", body: new URLSearchParams(form) });
    refresh_token = tokens.refresh_token;
    run.count("OAuth refreshes");
    return tokens.access_token;
  }
  return { name, actor: `${name} (app)`, renew };
}
