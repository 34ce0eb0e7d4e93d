const columns = {
  ticket_no: "text not null",
  subject: "text",
  status: "text",
  priority: "text",
  issue_type: "text",
  assignee: "text",
  channel: "text",
  product: "text",
  carrier: "text",
  order_no: "text",
  customer_name: "text",
  customer_email: "text",
  tags: "text",
  created_at: "integer",
  first_reply_at: "integer",
  resolved_at: "integer",
  reopen_count: "integer",
  satisfaction_score: "integer",
  satisfaction_comment: "text",
  description: "text",
  messages: "text",
};

export const plainColumns = Object.keys(columns);

const definition = Object.entries(columns).map((column) => column.join(" "));

export const searched = [
  "subject",
  "description",
  "messages",
  "customer_name",
  "customer_email",
  "ticket_no",
  "order_no",
];

const searchedOf = (row: string) => searched.map((column) => `${row}.${column}`);
const indexNew = `insert into ticket_text (rowid, ${searched}) values (new.id, ${searchedOf("new")})`;
const dropOld = `insert into ticket_text (ticket_text, rowid, ${searched}) values ('delete', old.id, ${searchedOf("old")})`;

/** `bare` is the floor's: the same columns with no index. */
export const plainSchema = [
  `create table tickets (id integer primary key, ${definition})`,
  `create table bare (id integer primary key, ${definition})`,
  "create unique index by_number on tickets (ticket_no)",
  "create index by_creation on tickets (created_at)",
  "create index by_resolution on tickets (resolved_at)",
  "create index by_status on tickets (status, created_at)",
  "create index by_type on tickets (issue_type, created_at)",
  "create index by_priority on tickets (priority, status, created_at)",
  "create index by_score on tickets (satisfaction_score)",
  `create virtual table ticket_text using fts5(${searched}, content = tickets, content_rowid = id, tokenize = porter)`,
  `create trigger index_inserted after insert on tickets begin ${indexNew}; end`,
  `create trigger index_updated after update of ${searched} on tickets begin ${dropOld}; ${indexNew}; end`,
];

export function plainRow(ticket) {
  return plainColumns.map((name) => (Array.isArray(ticket[name]) ? JSON.stringify(ticket[name]) : ticket[name]));
}

/** Takes a JSON array of rows. */
export function plainInsert(table: string) {
  const values = plainColumns.map((_, index) => `value ->> ${index}`);
  return `insert into ${table} (${plainColumns}) select ${values} from json_each(?)`;
}
