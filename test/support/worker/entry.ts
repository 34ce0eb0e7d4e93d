import { env as bindings, DurableObject } from "cloudflare:workers";
import { fixtureRoutes, mountedFixtures } from "../../interfaces/mcp/worker.ts";
import { watchedEnv } from "./bindings.ts";
import { shiftAlarms } from "./clock.ts";
import { control } from "./control.ts";
import { asInvocation } from "./limits.ts";
import { dumpObject, loadObject } from "./snapshot.ts";
import { resetState, state } from "./state.ts";

// After a restart, an alarm can fire before the test gets to speak.
resetState(bindings.TEST_ARRANGED);

const wantsFixtures = ({ url }) => state.vars.TEST_FIXTURES && /^\/(mcp|sse)/.test(url && new URL(url).pathname);

export function watchWorker(product) {
  const watch = (name) => (event, env, ctx) =>
    asInvocation(event.url ? `${event.method} ${event.url}` : name, () =>
      (wantsFixtures(event) ? fixtureRoutes : product)[name](event, watchedEnv(env), ctx),
    );
  const handlers = Object.fromEntries(Object.keys(product ?? {}).map((name) => [name, watch(name)]));
  return {
    ...handlers,
    async fetch(request, env, ctx) {
      const [, command] = request.url.split("/__test/");
      if (command) return control(command, request, env, ctx);
      const response = await handlers.fetch(request, env, ctx);
      // As `wrangler dev` does. Else workerd drops the connection while the client is still sending.
      if (request.body && !request.bodyUsed) await request.body.pipeTo(new WritableStream());
      return response;
    },
  };
}

function methodsOf(prototype) {
  if (prototype === DurableObject.prototype || prototype === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => name !== "constructor" && typeof value === "function")
    .map(([name]) => name);
  return [...own, ...methodsOf(Object.getPrototypeOf(prototype))];
}

export function watchObject(Product, binding) {
  class Counted extends Product {}
  for (const name of methodsOf(Product.prototype)) {
    Counted.prototype[name] = function (...values) {
      return asInvocation(`${Product.name}.${name}`, () => Product.prototype[name].apply(this, values));
    };
  }
  return class extends Counted {
    constructor(ctx, env) {
      state.objects.set(ctx.id.toString(), { binding, id: ctx.id });
      shiftAlarms(ctx, binding);
      loadObject(ctx);
      super(ctx, watchedEnv(env));
      if (binding === "SESSIONS" && state.vars.TEST_FIXTURES) this.mounted = mountedFixtures;
      // Not a method of this class, which would give an alarm to an object that has none.
      const alarm = this.alarm?.bind(this);
      if (alarm) Object.defineProperty(this, "alarm", { value: (info) => this.#ring(alarm, info) });
    }

    async #ring(alarm, info) {
      const key = this.ctx.id.toString();
      const fired = state.alarms.get(key);
      try {
        await asInvocation(`${Product.name}.alarm`, () => alarm(info));
      } finally {
        if (state.alarms.get(key) === fired) state.alarms.delete(key);
      }
    }

    wakeForTest() {}

    dumpForTest() {
      return dumpObject(this.ctx);
    }

    async ringForTest() {
      if ((await this.ctx.storage.getAlarm()) === null) return;
      await this.ctx.storage.setAlarm(Date.now());
      state.alarms.get(this.ctx.id.toString()).forced = true;
    }
  };
}
