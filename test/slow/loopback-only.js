// Loaded into every process of a deploy test, so that nothing reaches past the stand-in.
import { appendFileSync } from "node:fs";
import { Socket } from "node:net";

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...values) {
  const [{ host, path }] = values.flat();
  if (path || host === "127.0.0.1") return connect.apply(this, values);
  appendFileSync(process.env.STAND_IN_STRAYS, `${host}\n`);
  throw new Error(`${host} is not the stand-in`);
};

// Wrangler always puts a deployed desk under workers.dev or its custom domain. Both start with the Worker's name here.
const { fetch } = globalThis;
globalThis.fetch = async (target, init) => {
  const { hostname, pathname } = new URL(target);
  if (!/\.(workers\.dev|shop\.example)$/.test(hostname)) return fetch(target, init);
  const found = await fetch(`${process.env.CLOUDFLARE_API_BASE_URL}/origin-of/${hostname.split(".")[0]}`);
  return fetch(new URL(pathname, await found.text()), init);
};
