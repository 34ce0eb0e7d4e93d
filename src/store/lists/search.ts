import type { SQL } from "drizzle-orm";
import type { Filters } from "../../model/fields/filters.ts";
import { filterNames } from "../../model/fields/filters.ts";
import { glossaryOf } from "../../model/search/glossary.ts";
import type { Query } from "../../model/search/query.ts";
import { parseQuery } from "../../model/search/query.ts";
import type { Desk } from "../desk/desk.ts";
import { messages, tickets } from "../schema/tickets.ts";
import { commonerThan, firstMatchingSlots, matchingTickets, mostRelevant } from "../search/matches.ts";
import { sql } from "../sql/tag.ts";
import { countMatching, filterSql } from "../tickets/filters.ts";
import type { StoredRow } from "./rows.ts";
import { rowColumns } from "./rows.ts";

export interface Search extends Filters {
  sort?: "relevance" | "newest" | "oldest";
  limit: number;
  /** Where the count is the only reason to read every match, it may stop here. */
  countUpTo?: number;
}

export interface FoundTicket extends StoredRow {
  total: number;
  grade: number | null;
  /** JSON: the texts that a snippet may come from. */
  texts: string;
}

const isFiltered = (given: Filters): boolean => filterNames.some((name) => given[name] !== undefined);

/** Spares looking up each match of a common term, where an index lists fewer tickets than that. */
function shortlist(desk: Desk, query: Query, given: Filters): SQL | undefined {
  const { customer, order_no, status, issue_type, period } = given;
  const listed = (indexed: Filters): SQL =>
    sql`+hit in (select ${tickets.id} from tickets where ${filterSql(desk, indexed)})`;
  if (customer || order_no) return sql`${listed({ customer, order_no })} and`;
  const indexed = status ? { status, period } : { issue_type, period };
  if (!isFiltered(indexed)) return undefined;
  return sql`iif(${commonerThan(query, countMatching(desk, indexed))}, ${listed(indexed)}, true) and`;
}

/** Selects `hit`: the ids of the tickets that match the query and pass the filters. */
function hitsSql(desk: Desk, query: Query, given: Filters): SQL {
  if (!isFiltered(given)) return matchingTickets(query);
  // The limit stops SQLite from applying the filters to each message rather than once to its ticket.
  return sql`select hit from (${matchingTickets(query)} limit -1) as found
    where ${shortlist(desk, query, given)} exists (select 1 from tickets
        where ${tickets.id} = found.hit and ${filterSql(desk, given)})`;
}

export const queryOf = (desk: Desk, text: string | undefined): Query | undefined =>
  text ? parseQuery(text, glossaryOf(desk.settings)) : undefined;

/** Whether the index yields a page without listing all the matches first. */
function isDirect(query: Query | undefined, request: Search): boolean {
  const plain = query?.wanted.length === 1 && query.excluded.length === 0 && !isFiltered(request);
  return plain && (request.sort ?? "relevance") === "relevance";
}

function pageSql(desk: Desk, query: Query | undefined, request: Search, total: SQL, place?: string): SQL<FoundTicket> {
  const { sort = "relevance", limit } = request;
  const ranked = query !== undefined && sort === "relevance";
  const direct = isDirect(query, request);
  const [direction, beyond] = sort === "oldest" ? [sql`asc`, sql`>`] : [sql`desc`, sql`<`];
  const [grade = 0, hit = 0] = place?.split(".").map(Number) ?? [];
  const source = query
    ? sql`hits cross join tickets on ${tickets.id} = hit where true`
    : sql`tickets where ${filterSql(desk, request)}`;
  const shown = ranked
    ? mostRelevant(query, direct ? undefined : sql`hits`, place ? { grade, hit } : undefined, limit + 1)
    : sql`select null as grade, ${tickets.id} as hit
      from ${source} ${place ? sql`and ${tickets.position} ${beyond} ${place}` : undefined}
      order by ${tickets.position} ${direction} limit ${limit + 1}`;
  return sql`with ${query && sql`hits as ${sql.raw(direct ? "" : "materialized")} (${hitsSql(desk, query, request)}),`}
      shown as materialized (${shown}),
      slots as materialized (${firstMatchingSlots(query?.wanted ?? [], sql`shown`)})
    select total, grade, ${rowColumns},
      json_array(${tickets.description}, ${tickets.satisfaction_comment},
      iif(slot > 0,
      (select ${messages.body}
        from (select ${messages.body}, row_number() over (order by ${messages.id}) as n
            from messages where ${messages.ticket_id} = t.${tickets.id})
        where n = slot limit 1),
      null),
      ${tickets.subject}, ${tickets.order_no}, ${tickets.customer_email}) as texts
    from (${total}) left join shown left join tickets as t on ${tickets.id} = shown.hit
    left join slots on slots.hit = shown.hit
    order by ${ranked ? sql`grade, ${tickets.id} desc` : sql`${tickets.position} ${direction}`}`;
}

/** A page of tickets and one more, each with the count of all matches. With no match, one row has only that. */
export function countedPage(desk: Desk, query: Query | undefined, request: Search, place?: string): SQL<FoundTicket> {
  const { countUpTo } = request;
  const counted = countUpTo && isDirect(query, request) ? sql`(select 1 from hits limit ${countUpTo})` : sql`hits`;
  const total = query ? sql`select count(*) as total from ${counted}` : countMatching(desk, request);
  return pageSql(desk, query, request, total, place);
}

export function uncountedPage(desk: Desk, query: Query | undefined, limit: number): SQL<FoundTicket> {
  return pageSql(desk, query, { limit }, sql`select null as total`);
}

/** The tickets that `search_tickets` counts, less the merged and any with an id above `newest`. */
export function unmergedMatches(
  desk: Desk,
  request: Filters & { query?: string },
  newest: number | undefined,
  limit: number,
): SQL<{ id: number }> {
  const query = queryOf(desk, request.query);
  const matches = query ? sql`${tickets.id} in (${hitsSql(desk, query, request)})` : filterSql(desk, request);
  return sql`select ${tickets.id} from tickets
    where ${matches} and +${tickets.merged_into} is null
      and +${tickets.id} <= ${newest ?? Number.MAX_SAFE_INTEGER} limit ${limit}`;
}
