/** Keeps the findings of an import in its job's own storage, which goes when the job does. */
export class FindingTable {
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    this.#sql = storage.sql;
    this.#sql.exec("create table if not exists findings (list, line, json, primary key (list, line)) without rowid");
  }

  put(list: string, finding: { line: number }): void {
    this.#sql.exec("insert or replace into findings values (?, ?, ?)", list, finding.line, JSON.stringify(finding));
  }

  all<Finding>(list: string): Finding[] {
    const rows = this.#sql.exec<{ json: string }>("select json from findings where list = ? order by line", list);
    return rows.toArray().map(({ json }) => JSON.parse(json));
  }
}

/** Keeps a file's rows in its job's own storage, in order of key. */
export class HeldRowTable {
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    this.#sql = storage.sql;
    this.#sql.exec("create table if not exists held (key, line, json, primary key (key, line)) without rowid");
  }

  put(key: string, row: { line: number }): void {
    this.#sql.exec("insert or ignore into held values (?, ?, ?)", key, row.line, JSON.stringify(row));
  }

  after(key: string, line: number): Iterable<{ key: string; line: number; json: string }> {
    return this.#sql.exec("select * from held where (key, line) > (?, ?) order by key, line", key, line);
  }
}

export function dropFindingsAndHeldRows(storage: DurableObjectStorage): void {
  storage.sql.exec("drop table if exists held; drop table if exists findings");
}
