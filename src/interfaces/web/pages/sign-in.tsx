import { type Context, Hono } from "hono";
import { needsNoSignIn } from "../../../features/access/authenticate.ts";
import { requireOwnPage, signInBrowser, signOutBrowser } from "../../../features/access/browsers.ts";
import { limitSignIn } from "../../../features/access/rate-limits.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { shellWording } from "../../../model/wording/pages/shell.ts";
import { limitBody, originOf, type Web } from "../../http/visit.ts";
import { wordsFor } from "./language.ts";
import { page } from "./layout.tsx";

/** Where the person was going, if that is on this desk. */
function destination(c: Context<Web>): string {
  const next = URL.parse(c.req.query("next") ?? "/tickets", originOf(c));
  return next?.origin === originOf(c) ? next.href : "/tickets";
}

function signInPage(c: Context<Web>, refused = false): Promise<Response> {
  const words = wordsFor(c, shellWording);
  return page(
    c,
    { title: words.signIn, bare: true, status: refused ? 400 : 200 },
    <form method="post" class="card stack">
      <h1>{words.signIn}</h1>
      {refused && (
        <p class="notice bad" role="alert">
          {words.badToken}
        </p>
      )}
      <label>
        {words.token}
        <input type="password" name="token" autocomplete="current-password" required autofocus />
      </label>
      <button type="submit" class="primary">
        {words.signIn}
      </button>
      <p class="muted small">
        {c.env.OWNER_TOKEN?.trim() ? words.whereTokensAre : words.noOwnerToken}{" "}
        <code>
          {c.env.OWNER_TOKEN?.trim() ? "ticketdesk token create NAME" : "npx wrangler secret put OWNER_TOKEN"}
        </code>
      </p>
    </form>,
  );
}

export const signInRoutes = new Hono<Web>()
  .get("/sign-in", (c) => (needsNoSignIn(c.env, c.req.raw) ? c.redirect(destination(c), 303) : signInPage(c)))
  .post("/sign-in", limitBody, async (c) => {
    requireOwnPage(c.req.raw);
    await limitSignIn(c.env, c.req.raw);
    const token = new URLSearchParams(await c.req.text()).get("token")?.trim() ?? "";
    try {
      c.header("Set-Cookie", await signInBrowser(c.env, c.req.raw, token));
    } catch (error) {
      if (error instanceof DeskError && error.fault === "unauthorized") return signInPage(c, true);
      throw error;
    }
    return c.redirect(destination(c), 303);
  })
  .post("/sign-out", async (c) => {
    requireOwnPage(c.req.raw);
    c.header("Set-Cookie", await signOutBrowser(c.env, c.req.raw));
    // The browser keeps the report for its ETag, and Back would show it without asking. Drafts go too.
    c.header("Clear-Site-Data", '"cache", "storage"');
    return c.redirect("/sign-in", 303);
  });
