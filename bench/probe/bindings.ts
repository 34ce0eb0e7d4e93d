import type { Meter } from "./meter.ts";

/** Passes each method call on `target` through `around(call, name)`. */
function intercept(target, around) {
  return new Proxy(target, {
    get: (_, name) =>
      typeof target[name] === "function" && name !== "constructor"
        ? (...values) => around(() => target[name](...values), name)
        : target[name],
  });
}

function meteredDatabase(database, meter: Meter) {
  async function batch(statements) {
    const results = await meter.trip(() => database.batch(statements.map(({ prepared }) => prepared)));
    for (const { meta } of results) meter.countRows(meta);
    return results;
  }
  // Every statement goes as a batch, because D1's own `first` does not say how many rows it read.
  function statement(prepared) {
    const all = async () => (await batch([{ prepared }]))[0];
    const first = async () => (await all()).results[0] ?? null;
    return { prepared, bind: (...values) => statement(prepared.bind(...values)), all, run: all, first };
  }
  return {
    batch,
    prepare: (text) => statement(database.prepare(text)),
    withSession: (constraint) => meteredDatabase(database.withSession(constraint), meter),
  };
}

/** The trip is over when the call arrives, so that the object's own trips count as later ones. */
function meteredObjects(namespace, meter: Meter) {
  const meteredStub = (stub) => intercept(stub, (call) => meter.trip().then(call));
  return intercept(namespace, (call, name) => (name === "get" || name === "getByName" ? meteredStub(call()) : call()));
}

const wrappers = {
  D1Database: meteredDatabase,
  KvNamespace: (namespace, meter: Meter) => intercept(namespace, (call) => meter.trip(call)),
  DurableObjectNamespace: meteredObjects,
};

/** The same bindings, with each trip to D1, KV or an object going through the meter. */
export function meteredEnv(env, meter: Meter) {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, wrappers[value?.constructor?.name]?.(value, meter) ?? value]),
  );
}
