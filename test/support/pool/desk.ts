import { applyD1Migrations, reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished } from "vitest";
import { owner } from "../../../src/model/access/caller.ts";
import { commit } from "../../../src/store/commit/commit.ts";
import { withDesk } from "../../../src/store/desk/desk.ts";
import { newTickets } from "../../../src/store/tickets/create.ts";
import { ticketFrom, ticketsById } from "../../../src/store/tickets/load.ts";

/** An empty, migrated desk for one test. It gives a function that runs work at that desk as its owner. */
export async function emptyDesk() {
  await applyD1Migrations(env.DB, env.TEST_MIGRATIONS);
  const background: Promise<unknown>[] = [];
  onTestFinished(async () => {
    await Promise.allSettled(background);
    await reset();
  });
  const visit = { env, caller: owner, origin: "https://desk.example", waitUntil: (work) => background.push(work) };
  return (work) => withDesk(visit, work);
}

/** Gives the ids of the new tickets. */
export async function create(desk, drafts, also = []) {
  const edits = await newTickets(desk, drafts);
  await commit(desk, { action: "create", scope: "write", edits, also });
  return edits.map(({ id }) => id);
}

export const rowsOf = async (query: string) => (await env.DB.prepare(query).all()).results;

export const loadById = async (desk, ids) => (await desk.read(ticketsById(ids)))[0].map(ticketFrom);
