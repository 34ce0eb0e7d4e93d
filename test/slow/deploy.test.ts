import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { standIn, withConfig } from "./cloudflare.ts";

test("one command gives a closed desk; again, it keeps the data and the token until asked for a new one", async () => {
  const cloud = await standIn();
  const { url, token } = await cloud.succeed(["deploy"], { env: { TZ: "Asia/Shanghai" } });
  const settings = (token, ...changes) => cloud.run(["settings", ...changes, "--url", url, "--token", token]);
  expect(url).toBe("https://ticketdesk.stand-in.workers.dev");
  expect(await cloud.call(url, token, "get_ticket_statistics")).toMatchObject({ total: 0 });
  expect(await settings("")).toMatchObject({ code: 1 });
  await settings(token, "shop_name=Kettles");
  const stores = cloud.storeNames();
  const [database] = cloud.databases.values();
  const inAsia = (region) => ({ placement: { mode: "targeted", region }, codeUpdates: { mode: "immediate" } });
  expect([database.primary_location_hint, cloud.buckets.get("ticketdesk-files").locationHint]).toEqual([
    "apac",
    "apac",
  ]);
  expect(cloud.workers.get("ticketdesk")).toMatchObject(inAsia("aws:ap-east-1"));

  database.colo = "SIN";
  const again = await cloud.run(["deploy"], { env: { TZ: "Europe/Paris", OWNER_TOKEN: "x".repeat(40) } });
  expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining(`${url}/mcp`) });
  expect(cloud.storeNames()).toEqual(stores);
  expect(cloud.workers.get("ticketdesk")).toMatchObject(inAsia("aws:ap-southeast-1"));
  expect(cloud.queues).toEqual([]);
  expect((await settings(token)).stdout).toMatch(/Kettles.*Asia\/Shanghai/s);

  const moved = await cloud.run(["deploy", "--new-token", "--location", "enam", "--json"]);
  expect(moved.stderr).toContain("The database is in apac, not enam");
  const replaced = JSON.parse(moved.stdout);
  expect(await settings(token)).toMatchObject({ code: 1 });
  expect((await settings(replaced.token)).stdout).toContain("Kettles");
});

test("a deploy that fails half-way is finished by the next, and loses no token", async () => {
  const cloud = await standIn();
  for (let n = 0; n < 120; n++) cloud.namespaces.set(`id${n}`, { id: `id${n}`, title: `other-${n}` });
  const deploy = () => cloud.run(["deploy", "--name", "brand-two"]);
  cloud.failing = /POST .*r2\/buckets/;
  expect(await deploy()).toMatchObject({ code: 1, stderr: expect.stringContaining("Refused by the test") });
  expect(cloud.workers.size).toBe(0);
  cloud.failing = /POST .*subdomain/;
  const uploaded = await deploy();
  expect(uploaded.code).toBe(1);
  cloud.failing = null;
  const { url, token } = await cloud.succeed(["deploy", "--name", "brand-two"]);
  expect(token).toBeUndefined();
  const [kept] = /[0-9a-f]{64}/.exec(uploaded.stderr);
  expect(await cloud.call(url, kept, "get_ticket_statistics")).toMatchObject({ total: 0 });
  expect(cloud.storeNames().filter((name) => !/^(other-|brand-two)/.test(name))).toEqual([]);
});

test("a desk that sends mail hears of its bounces, and still deploys when Cloudflare refuses that", async () => {
  const cloud = await standIn();
  const { url, token } = await cloud.succeed(["deploy", "--location", "oc"]);
  expect(cloud.workers.get("ticketdesk").placement.region).toBe("aws:ap-southeast-2");
  await cloud.run(["settings", "mail.sender=support@help.shop.example", "--url", url, "--token", token]);
  const heardDomain = () => cloud.workers.get("ticketdesk").bindings.find(({ name }) => name === "MAIL_EVENTS_DOMAIN");

  cloud.failing = /POST .*event_subscriptions/;
  expect(await cloud.run(["deploy"])).toMatchObject({ code: 0, stderr: expect.stringContaining("still show as sent") });
  expect(heardDomain()).toBeUndefined();
  cloud.failing = null;
  await cloud.succeed(["deploy"]);
  await cloud.succeed(["deploy"]);
  expect(heardDomain().text).toBe("help.shop.example");
  expect(cloud.queues).toMatchObject([{ queue_name: "ticketdesk-mail-events", consumers: [{ script: "ticketdesk" }] }]);
  expect(cloud.subscriptions).toMatchObject([
    {
      source: { type: "email.sending", zone_id: "zone-1", domain: "help.shop.example" },
      destination: { type: "queues.queue", queue_id: cloud.queues[0].queue_id },
      events: ["message.bounced", "message.rejected", "message.failed"],
    },
  ]);
});

const inEurope = (toml: string) => toml.replace(/^binding = "(DB|FILES)"$/gm, '$&\njurisdiction = "eu"');

test("a jurisdiction is kept, and a custom domain leaves workers.dev on", async () => {
  const cloud = await standIn();
  const route = 'routes = [{ pattern = "ticketdesk.shop.example", custom_domain = true }]';
  const { url } = await cloud.succeed(
    ["deploy"],
    withConfig((toml) => `${route}\n${inEurope(toml)}`),
  );
  expect([url, cloud.workers.get("ticketdesk").onWorkersDev]).toEqual(["https://ticketdesk.shop.example", true]);
  expect([...cloud.databases.values(), ...cloud.buckets.values()].map((store) => store.jurisdiction)).toEqual([
    "eu",
    "eu",
  ]);
  await cloud.succeed(["deploy"]);
  expect(cloud.workers.get("ticketdesk").bindings).toContainEqual(
    expect.objectContaining({ name: "FILES", jurisdiction: "eu" }),
  );
});

test.for(["database", "bucket"])("a %s outside the jurisdiction is refused", async (store) => {
  const cloud = await standIn();
  if (store === "database") cloud.databases.set("1", { uuid: "1", name: "ticketdesk", runtime: { dispose() {} } });
  else
    cloud.workers.set("ticketdesk", {
      bindings: [{ name: "HUB" }, { name: "FILES", bucket_name: "ticketdesk-files" }],
    });
  const { code, stderr } = await cloud.run(["deploy"], withConfig(inEurope));
  expect([code, stderr]).toEqual([1, expect.stringMatching(`${store} .* is not in the jurisdiction "eu"`)]);
});

test.for([
  ["the token that was typed", "t".repeat(40)],
  ["no token", ""],
])("the Deploy button's build, with %s, gives a closed desk", async ([, typed]) => {
  const cloud = await standIn();
  const example = parseEnv(readFileSync(".dev.vars.example", "utf8"));
  expect(example).toEqual({ OWNER_TOKEN: "" });
  // The button has made the Worker under the shop's name for it, and one of its stores.
  cloud.workers.set("kettles", { bindings: typed ? [{ name: "OWNER_TOKEN", type: "secret_text", text: typed }] : [] });
  cloud.namespaces.set("made", { id: "made", title: "their-cache" });
  const copy = withConfig((toml) => toml.replace('id = "CACHE"', 'id = "made"'));
  const { url, token } = await cloud.succeed(["deploy"], {
    ...copy,
    env: { CI: "true", WRANGLER_CI_OVERRIDE_NAME: "kettles" },
  });
  expect([url, token]).toEqual(["https://kettles.stand-in.workers.dev", undefined]);
  expect(cloud.storeNames()).toEqual(["kettles", "their-cache", "kettles-oauth-kv", "kettles-files"]);
  expect(await cloud.call(url, "", "get_ticket_statistics")).toMatch(/token/);
  if (typed) expect(await cloud.call(url, typed, "get_ticket_statistics")).toMatchObject({ total: 0 });
});

test("in CI the token is given, and never printed", async () => {
  const cloud = await standIn();
  const OWNER_TOKEN = "$HOME-".repeat(8);
  const { code, stdout, stderr } = await cloud.run(["deploy"], { env: { CI: "true", OWNER_TOKEN } });
  expect(code, stderr).toBe(0);
  expect(stdout + stderr).not.toContain(OWNER_TOKEN);
  expect(await cloud.call(/https:\S+/.exec(stdout)[0], OWNER_TOKEN, "get_ticket_statistics")).toMatchObject({
    total: 0,
  });
});

test.for([
  ["no sign-in", { CLOUDFLARE_API_TOKEN: undefined }, () => {}, /wrangler login/],
  ["a wrong API token", { CLOUDFLARE_API_TOKEN: "wrong" }, () => {}, /Invalid access token/],
  ["two accounts", {}, ({ accounts }) => accounts.push({ id: "b", name: "Other" }), /CLOUDFLARE_ACCOUNT_ID.*Other/s],
  ["a short token", { OWNER_TOKEN: "secret" }, () => {}, /32 or more/],
  ["no token in CI", { CI: "true" }, () => {}, /Set the secret OWNER_TOKEN/],
  [
    "another Worker of the name",
    {},
    ({ workers }) => workers.set("ticketdesk", { bindings: [{ name: "X" }] }),
    /not a desk/,
  ],
])("with %s, nothing is created", async ([, env, arrange, reason]) => {
  const cloud = await standIn();
  arrange(cloud);
  expect(await cloud.run(["deploy"], { env })).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
  expect(cloud.storeNames()).toEqual([]);
});
