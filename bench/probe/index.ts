import { meteredEnv } from "./bindings.ts";
import { moveClock, translateAlarms } from "./clock.ts";
import { Meter } from "./meter.ts";

// The runtime's module for tests. Named through a variable, as no tool outside workerd can resolve it.
const unsafeModule = "workerd:unsafe";
const { default: unsafe } = await import(unsafeModule);

/** How the next calls are to find the Worker. */
export interface Conditions {
  latencyMs?: number;
  /** Moves the clock forward. */
  pauseMs?: number;
  /** Drops everything that the Worker and its objects hold in memory. Compiled code and storage stay. */
  emptyIsolate?: boolean;
}

/** It tells subscribers of changes in its own time, so its work belongs to no call. */
const unmeteredObject = "HUB";

async function evict(stub) {
  try {
    await unsafe.evict(stub, { webSockets: "hibernate" });
  } catch (error) {
    if (!/not currently running/.test(error.message)) throw error;
  }
}

/** Wraps a Worker, whose exports `evaluate` makes afresh. `POST /__probe` reads the meter and sets `Conditions`. */
export function probe(evaluate) {
  const meter = new Meter();
  let product = evaluate();
  let metered: object | undefined;
  const envFor = (env) => {
    metered ??= meteredEnv(env, meter);
    return metered;
  };
  /** The binding of each object that may be in memory, by its id. */
  const objects = new Map<string, string>();

  async function emptyIsolate(env) {
    product = evaluate();
    const stubs = [...objects].map(([id, binding]) => env[binding].get(env[binding].idFromString(id)));
    objects.clear();
    await Promise.all(stubs.map(evict));
  }

  async function control(conditions: Conditions, env) {
    const usage = await meter.read();
    if (conditions.emptyIsolate) await emptyIsolate(env);
    moveClock(conditions.pauseMs ?? 0);
    meter.latencyMs = conditions.latencyMs ?? 0;
    return Response.json(usage);
  }

  const handlers = Object.fromEntries(
    Object.keys(product.default).map((name) => [
      name,
      (event, env, ctx) => product.default[name](event, envFor(env), ctx),
    ]),
  );
  return {
    worker: {
      ...handlers,
      fetch: async (request, env, ctx) =>
        request.url.endsWith("/__probe") ? control(await request.json(), env) : handlers.fetch(request, env, ctx),
    },
    objectClass: (name: string, binding: string) =>
      new Proxy(product[name], {
        construct(_, [ctx, env]) {
          objects.set(ctx.id.toString(), binding);
          translateAlarms(ctx.storage);
          return new product[name](ctx, binding === unmeteredObject ? env : envFor(env));
        },
      }),
  };
}
