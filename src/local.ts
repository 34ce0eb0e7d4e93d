// The Worker as `ticketdesk serve` bundles it: the deployed one, with two things that `wrangler dev` would add.
import deployed from "./index.ts";
import { isLoopback } from "./model/access/loopback.ts";
import type { Env } from "./store/env.ts";

export * from "./index.ts";

type LocalEnv = Env & { MAIL_SIMULATOR: Fetcher };

/** Wrangler's path for delivering a test mail, and its older name. */
const mailUrl = /^http:\/\/[^/]+\/cdn-cgi\/(local|handler)\/email(\?|$)/;

export default {
  ...deployed,
  async fetch(request, env, ctx) {
    if (mailUrl.test(request.url) && isLoopback(request.url)) return env.MAIL_SIMULATOR.fetch(request);
    const response = await deployed.fetch(request, env, ctx);
    // Else workerd drops the connection while the client is still sending, and a refusal never reaches it.
    if (request.body && !request.bodyUsed) await request.body.pipeTo(new WritableStream()).catch(() => {});
    return response;
  },
} satisfies ExportedHandler<LocalEnv>;
