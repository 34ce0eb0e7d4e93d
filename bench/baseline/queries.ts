import { searched } from "./table.ts";

export const dayMs = 86_400_000;
const listed = `ticket_no, subject, status, priority, issue_type, assignee, customer_name, created_at,
  satisfaction_score`;

const metrics = {
  volume: "count(*)",
  satisfaction: "avg(satisfaction_score)",
  reopen_rate: "avg(reopen_count > 0)",
};
export const durations = {
  first_reply: "(first_reply_at - created_at) / 3600000.0",
  resolution: "(resolved_at - created_at) / 3600000.0",
};

export const metricNames = [...Object.keys(metrics), ...Object.keys(durations)];
export const dimensionNames = ["status", "priority", "issue_type", "assignee", "channel", "product", "carrier"];

/** Runs named statements, each SQL and then its values, as one batch. */
async function batch(db, statements) {
  const entries = Object.entries(statements);
  const results = await db.batch(entries.map(([, [text, ...values]]) => db.prepare(text).bind(...values)));
  return Object.fromEntries(entries.map(([name], index) => [name, results[index].results]));
}

export async function detail(db, ticketNo) {
  const ticket = await db.prepare("select * from tickets where ticket_no = ?").bind(ticketNo).first();
  if (!ticket) throw new Error(`No ticket ${ticketNo}`);
  return { ...ticket, tags: JSON.parse(ticket.tags), messages: JSON.parse(ticket.messages) };
}

async function countedPage(db, select, count, values) {
  const { tickets, counted } = await batch(db, { tickets: [select, ...values], counted: [count, ...values] });
  return { total: counted[0].total, tickets };
}

export function page(db, where, ...values) {
  const select = `select ${listed} from tickets where ${where} order by created_at desc limit 20`;
  return countedPage(db, select, `select count(*) as total from tickets where ${where}`, values);
}

function searchIndex(db, query) {
  const matches = "from ticket_text where ticket_text match ?";
  const select = `select ${listed} from (select rowid, rank ${matches} order by rank limit 20) as best
    join tickets on id = best.rowid order by best.rank`;
  const words = query.match(/\S+/g).map((word) => `"${word.replaceAll('"', '""')}"`);
  return countedPage(db, select, `select count(*) as total ${matches}`, [words.join(" ")]);
}

function scan(db, query) {
  const where = searched.map((column) => `${column} like ?1 escape '\\'`).join(" or ");
  return page(db, where, `%${query.replace(/[\\%_]/g, "\\$&")}%`);
}

/** FTS5 cannot split Chinese into words, and its trigrams miss words of one or two characters. */
export const search = (db, query) => (/\p{sc=Han}/u.test(query) ? scan : searchIndex)(db, query);

export async function addNote(db, ticketNo, body) {
  const note = JSON.stringify({ kind: "note", author: "Agent", created_at: Date.now(), body });
  const text = `update tickets set messages = json_insert(messages, '$[#]', json(?)) where ticket_no = ?
    returning ticket_no, status`;
  const ticket = await db.prepare(text).bind(note, ticketNo).first();
  if (!ticket) throw new Error(`No ticket ${ticketNo}`);
  return ticket;
}

export const countsBy = (column, where = "true") => [
  `select ${column} as value, count(*) as count from tickets where ${where} group by 1 order by 2 desc`,
];

const statisticsQueries = () => ({
  today: ["select count(*) as count from tickets where created_at >= ?", Date.now() - (Date.now() % dayMs)],
  by_status: countsBy("status"),
  by_type: countsBy("issue_type"),
  by_priority: countsBy("priority"),
  ratings: countsBy("satisfaction_score", "satisfaction_score is not null"),
});

function statisticsFrom({ today, ratings, ...rest }) {
  const sum = (rows, weight) => rows.reduce((sum, row) => sum + row.count * weight(row), 0);
  const rated = sum(ratings, () => 1);
  return {
    total: sum(rest.by_status, () => 1),
    created_today: today[0].count,
    ...rest,
    satisfaction: { average: sum(ratings, ({ value }) => value) / rated, count: rated, distribution: ratings },
  };
}

export async function statistics(db) {
  return statisticsFrom(await batch(db, statisticsQueries()));
}

/** SQLite has no percentile, so each is the row at its rank. */
export function durationQuery(hours, where = "true") {
  const percentile = (percent) =>
    `(select hours from lengths order by hours limit 1 offset (select (count * ${percent} - 1) / 100 from summary))`;
  return [
    `with lengths as materialized (select ${hours} as hours from tickets where hours >= 0 and ${where}),
      summary as materialized (select count(*) as count, avg(hours) as mean_hours, min(hours) as min_hours,
        max(hours) as max_hours from lengths)
    select *, ${percentile(50)} as median_hours, ${percentile(90)} as p90_hours from summary`,
  ];
}

export async function resolutionTime(db) {
  return (await batch(db, { figures: durationQuery(durations.resolution) })).figures[0];
}

export async function analysis(db, metric, dimension) {
  const text =
    metric in metrics
      ? `select ${dimension} as "group", ${metrics[metric]} as value, count(*) as count from tickets group by 1`
      : `select "group", min(hours) filter (where rank * 2 >= count) as value, avg(hours) as mean,
          min(hours) filter (where rank * 10 >= count * 9) as p90, count
        from (select *, row_number() over (partition by "group" order by hours) as rank,
            count(*) over (partition by "group") as count
          from (select ${dimension} as "group", ${durations[metric]} as hours from tickets where hours >= 0))
        group by 1`;
  return batch(db, { rows: [text] });
}

export async function report(db, review) {
  const { resolution, ...counts } = await batch(db, {
    ...statisticsQueries(),
    resolution: durationQuery(durations.resolution),
    ...review,
  });
  const sections = Object.entries({ ...statisticsFrom(counts), resolution });
  return sections.map(([title, figures]) => `## ${title}\n\n${JSON.stringify(figures)}`).join("\n\n");
}
