import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { ok, refuse } from "./store-routes.ts";

export function queueRoutes({ queues, subscriptions, zones }) {
  const consume = async (c) => {
    const { script_name, ...rest } = await c.req.json();
    const queue = queues.find(({ queue_id }) => queue_id === c.req.param("id"));
    queue.consumers = [{ consumer_id: "consumer", script: script_name, ...rest }];
    return ok();
  };
  return new Hono()
    .get("/queues", (c) => ok(queues.filter(({ queue_name }) => c.req.queries("name").includes(queue_name))))
    .post("/queues", async (c) => {
      queues.push({ ...(await c.req.json()), queue_id: randomUUID(), consumers: [] });
      return ok(queues.at(-1));
    })
    .post("/queues/:id/consumers", consume)
    .put("/queues/:id/consumers/consumer", consume)
    .get("/event_subscriptions/subscriptions", (c) =>
      ok(subscriptions.filter(({ destination }) => destination.queue_id === c.req.query("queue_id"))),
    )
    .post("/event_subscriptions/subscriptions", async (c) => {
      const asked = await c.req.json();
      if (!zones.some(({ id }) => id === asked.source.zone_id)) return refuse(400, 10000, "No such zone");
      subscriptions.push(asked);
      return ok(asked);
    });
}
