import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { Runtime } from "./runtime.ts";

export const ok = (result = {}) => Response.json({ success: true, errors: [], messages: [], result });
export const refuse = (status, code, message) =>
  Response.json({ success: false, errors: [{ code, message }] }, { status });
const pageOf = (c, all) => {
  const { page = 1, per_page = 20 } = c.req.query();
  return ok(all.slice((page - 1) * per_page, page * per_page));
};

export function storeRoutes({ databases, namespaces, buckets }) {
  const remove = (stores) => (c) => (stores.delete(c.req.param("id")) ? ok() : refuse(404, 7404, "Not found"));
  const create = (stores, make) => async (c) => {
    const [id, store] = make({ jurisdiction: c.req.header("cf-r2-jurisdiction"), ...(await c.req.json()) });
    const label = ({ name, title }) => name ?? title;
    if ([...stores.values()].some((other) => label(other) === label(store))) return refuse(400, 7502, "It exists");
    stores.set(id, store);
    return ok(store);
  };
  const database = (asked, uuid = randomUUID()) => [uuid, { uuid, ...asked, runtime: new Runtime() }];
  /** A bucket can be seen only from its own jurisdiction. */
  const inJurisdiction = (c, next) => {
    const bucket = buckets.get(c.req.param("id"));
    return bucket && bucket.jurisdiction === c.req.header("cf-r2-jurisdiction")
      ? next()
      : refuse(404, 10006, "No bucket");
  };
  return new Hono()
    .get("/d1/database", (c) => pageOf(c, [...databases.values()]))
    .post("/d1/database", create(databases, database))
    .get("/d1/database/:id", (c) => ok(databases.get(c.req.param("id"))))
    .post("/d1/database/:id/query", async (c) => {
      const { runtime, primary_location_hint = "eeur", colo } = databases.get(c.req.param("id"));
      const meta = { served_by_region: primary_location_hint.toUpperCase(), served_by_colo: colo };
      const answers = await runtime.query(await c.req.json());
      return ok(answers.map((answer) => ({ ...answer, meta: { ...answer.meta, ...meta } })));
    })
    .delete("/d1/database/:id", async (c) => {
      await databases.get(c.req.param("id"))?.runtime.dispose();
      return remove(databases)(c);
    })
    .get("/storage/kv/namespaces", (c) => pageOf(c, [...namespaces.values()]))
    .post(
      "/storage/kv/namespaces",
      create(namespaces, ({ title }, id = randomUUID()) => [id, { id, title }]),
    )
    .delete("/storage/kv/namespaces/:id", remove(namespaces))
    .post(
      "/r2/buckets",
      create(buckets, (asked) => [asked.name, { ...asked, keys: [] }]),
    )
    .use("/r2/buckets/:id/*", inJurisdiction)
    .get("/r2/buckets/:id", (c) => ok(buckets.get(c.req.param("id"))))
    .delete("/r2/buckets/:id", (c) =>
      buckets.get(c.req.param("id")).keys.length ? refuse(409, 10008, "Not empty") : remove(buckets)(c),
    )
    .get("/r2/buckets/:id/objects", (c) =>
      pageOf(
        c,
        buckets.get(c.req.param("id")).keys.map((key) => ({ key })),
      ),
    )
    .delete("/r2/buckets/:id/objects", async (c) => {
      const [bucket, gone] = [buckets.get(c.req.param("id")), await c.req.json()];
      bucket.keys = bucket.keys.filter((key) => !gone.includes(key));
      return ok();
    });
}
