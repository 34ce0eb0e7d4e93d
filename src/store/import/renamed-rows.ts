/** A row without an id whose ticket the desk knows by another key. */
export type Renaming = {
  key: string;
  line: number;
  source_id: string;
  /** Null for a ticket that was erased. */
  ticket_id: number | null;
  /** `recorded` if an earlier import has noted this key for the ticket. */
  certainty: "recorded" | "surely" | "perhaps";
};

/** What `Recognition` found, kept in the job's own storage for the passes that follow it. */
export class RenamedRows {
  readonly #sql: SqlStorage;

  constructor({ sql: store }: DurableObjectStorage) {
    this.#sql = store;
    store.exec("create table if not exists renamed (key primary key, line, source_id, ticket_id unique, certainty)");
  }

  clear(): void {
    this.#sql.exec("delete from renamed");
  }

  put({ key, line, source_id, ticket_id, certainty }: Renaming): void {
    this.#sql.exec("insert or replace into renamed values (?, ?, ?, ?, ?)", key, line, source_id, ticket_id, certainty);
  }

  has(key: string): boolean {
    return this.#sql.exec("select 1 from renamed where key = ?", key).toArray().length > 0;
  }

  /** Takes these tickets from the rows that were given them. */
  release(ticketIds: readonly number[]): void {
    this.#sql.exec(
      "delete from renamed where ticket_id in (select value from json_each(?))",
      JSON.stringify(ticketIds),
    );
  }

  /** Whether there are keys that the desk has yet to record. */
  get hasNews(): boolean {
    const found = this.#sql.exec(
      "select 1 from renamed where certainty <> 'recorded' and ticket_id is not null limit 1",
    );
    return found.toArray().length > 0;
  }

  /** How many rows are in doubt, and the line of the first. */
  get doubtful(): { count: number; line: number } {
    return this.#sql
      .exec<{ count: number; line: number }>(
        "select count(*) as count, min(line) as line from renamed where certainty = 'perhaps'",
      )
      .one();
  }

  among(keys: readonly string[]): Renaming[] {
    return this.#sql
      .exec<Renaming>("select * from renamed where key in (select value from json_each(?))", JSON.stringify(keys))
      .toArray();
  }
}
