import * as z from "zod";
import { listTickets, paging } from "../../../../features/tickets/lists/page.ts";
import { parseInput } from "../../../../model/errors/input.ts";
import type { Filters } from "../../../../model/fields/filters.ts";
import { watchKeys } from "../../../../model/subscription-keys.ts";
import { defineResource, type Resource } from "../define.ts";

const query = z.object(paging);

function ticketList(about: Pick<Resource, "uri" | "name" | "title" | "description">, filters: Filters): Resource {
  return defineResource({
    ...about,
    query: ["cursor"],
    mimeType: "application/json",
    async read(desk, { cursor }) {
      const page = await listTickets(desk, { ...filters, ...parseInput(query, { cursor }) });
      return { ...page, next: page.next_cursor && `${about.uri}?cursor=${page.next_cursor}` };
    },
    watch: () => [filters.status === "backlog" ? watchKeys.backlog : watchKeys.anyTicket],
  });
}

export const allTickets = ticketList(
  {
    uri: "tickets://list",
    name: "tickets",
    title: "All tickets",
    description: "Every ticket, newest first, 20 at a time. `next` is the URI of the following page.",
  },
  {},
);

export const openTickets = ticketList(
  {
    uri: "tickets://open",
    name: "backlog",
    title: "Backlog",
    description: "The open, in-progress and pending tickets, newest first. `next` is the URI of the following page.",
  },
  { status: "backlog" },
);
