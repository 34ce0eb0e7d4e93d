import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { authenticate } from "../../features/access/authenticate.ts";
import { confirmPass } from "../../features/access/remembered.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { type Desk, type Visit, withDesk } from "../../store/desk/desk.ts";
import type { Env } from "../../store/env.ts";

/** The type argument of every route module: `new Hono<Web>()`. */
export interface Web {
  Bindings: Env;
  Variables: { visit: Visit };
}

export function originOf({ req: { url } }: Context<Web>): string {
  return url.slice(0, url.indexOf("/", "https://".length));
}

export function waitUntilOf(c: Context<Web>): Visit["waitUntil"] {
  return (work) => c.executionCtx.waitUntil(work);
}

/**
 * Makes the request a visit by its caller. Whether the caller's pass is still good is confirmed before the route runs,
 * unless `inBatch` says that the route acts only through `withDesk`. Then its own first batch tells, and if the pass has
 * lapsed its response is withheld.
 */
export function signIn(inBatch: (c: Context<Web>) => boolean): MiddlewareHandler<Web> {
  return async (c, next) => {
    const [{ env }, waitUntil] = [c, waitUntilOf(c)];
    const holder = await authenticate(c.req.raw, { env, waitUntil });
    const visit = {
      env,
      waitUntil,
      origin: originOf(c),
      caller: holder.caller,
      pass: holder.pass && { ...holder.pass },
    };
    if (!inBatch(c)) await confirmPass(visit, holder);
    c.set("visit", visit);
    try {
      await next();
    } finally {
      await confirmPass(visit, holder).catch((error: unknown) => {
        if (!c.finalized) throw error;
        waitUntil(Promise.resolve(c.res.body?.cancel()));
        // Hono would copy the headers of the response that is withheld into its replacement.
        c.res = undefined;
        c.res = new Response();
        throw error;
      });
    }
  };
}

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: 1024 * 1024,
  onError: () => {
    throw new DeskError("body_too_large");
  },
});

/** Runs work as the signed-in caller. It may be repeated, so read the request's body first. */
export function atDesk<Result>(c: Context<Web>, work: (desk: Desk) => Result | Promise<Result>): Promise<Result> {
  return withDesk(c.get("visit"), work);
}

/** The body as JSON. Insisting on its content type keeps other sites' forms out. */
export async function jsonBody(c: Context<Web>): Promise<unknown> {
  if (!c.req.header("content-type")?.toLowerCase().startsWith("application/json")) {
    throw new DeskError("body_needs_json_type");
  }
  const text = await c.req.text();
  try {
    return JSON.parse(text);
  } catch {
    throw new DeskError("body_not_json");
  }
}
