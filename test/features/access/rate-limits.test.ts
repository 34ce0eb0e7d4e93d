import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { newVisitor } from "../../support/oauth.ts";

const desk = await openDesk({ transport: null });

/** The local limiter counts in windows of the wall clock, so work that crosses the end of one is done again. */
async function inOneWindow(seconds: number, work) {
  const window = () => Math.floor(Date.now() / 1000 / seconds);
  for (;;) {
    const began = window();
    const result = await work();
    if (window() === began) return result;
  }
}

async function answer(path, init) {
  const response = await desk.fetch(path, init);
  await response.text();
  return response.status === 429 ? `wait ${response.headers.get("retry-after")}` : "served";
}

async function inTurn(count: number, ask) {
  const answers = [];
  while (answers.length < count) answers.push(await ask(answers.length));
  return answers;
}

const callers = {
  async token() {
    const name = crypto.randomUUID();
    const token = await desk.token(name, ["read"]);
    const [{ id }] = await desk.sql("select id from tokens where name = ?", name);
    return { key: id, init: { token } };
  },
  stranger() {
    const headers = newVisitor();
    return { key: headers["cf-connecting-ip"].replace("::1", ""), init: { token: null, headers } };
  },
};

test.for(Object.keys(callers))("a %s has 3,000 requests in 10 seconds, and holds up nobody else", async (kind) => {
  const { CALLER_LIMIT } = await desk.bindings();
  await desk.setClock(Date.now());
  const answers = await inOneWindow(10, async () => {
    const { key, init } = await callers[kind]();
    // The first 2,980 are booked at once, as no test machine is sure to send them in time.
    await CALLER_LIMIT.limit({ key, delta: 149 });
    return inTurn(40, () => answer("/api/nothing", init));
  });
  expect(answers.slice(0, 21)).toEqual(Array(21).fill("served"));
  expect(answers.at(-1)).toBe("wait 10");
  expect(await answer("/api/nothing", (await callers[kind]()).init)).toBe("served");
});

test("a caller that was refused is served again after 10 seconds", async () => {
  const { CALLER_LIMIT } = await desk.bindings();
  const start = Date.now();
  await desk.setClock(start);
  const init = await inOneWindow(10, async () => {
    const { key, init } = await callers.token();
    await CALLER_LIMIT.limit({ key, delta: 150 });
    await inTurn(20, () => answer("/api/nothing", init));
    return init;
  });
  const after = (ms) => desk.setClock(start + ms).then(() => answer("/api/nothing", init));
  expect([await after(9999), await after(10_000)]).toEqual(["wait 1", "served"]);
});

test("an address has 60 consent pages and registrations a minute, all of its /64 together", async () => {
  const answers = await inOneWindow(60, () => {
    const network = newVisitor()["cf-connecting-ip"];
    return inTurn(61, (n) => {
      const init = { token: null, headers: { "cf-connecting-ip": network + n } };
      return n % 2 ? answer("/oauth/register", { ...init, json: {} }) : answer("/authorize", init);
    });
  });
  expect(answers).toEqual([...Array(60).fill("served"), "wait 60"]);
  expect(await answer("/authorize", { token: null, headers: newVisitor() })).toBe("served");
});
