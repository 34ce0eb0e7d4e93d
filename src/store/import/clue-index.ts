/** Bounds the work for a ticket whose words very many rows have. */
const maxCandidates = 20;

/** Rows, found by numbers that stand for what they say. They are kept in the job's own storage, so memory stays flat. */
export class ClueIndex<Row> {
  count = 0;
  readonly #sql: SqlStorage;
  readonly #cluesIn: (row: Row) => number[];

  constructor({ sql }: DurableObjectStorage, cluesIn: (row: Row) => number[]) {
    this.#cluesIn = cluesIn;
    this.#sql = sql;
    sql.exec(`drop table if exists unknown_rows; drop table if exists clues;
      create table unknown_rows (id integer primary key, json);
      create table clues (clue, id, primary key (clue, id)) without rowid`);
  }

  add(rows: readonly Row[]): void {
    const numbered = rows.map((row) => [++this.count, row] as const);
    for (const [id, row] of numbered) this.#sql.exec("insert into unknown_rows values (?, ?)", id, JSON.stringify(row));
    const clues = numbered.flatMap(([id, row]) => this.#cluesIn(row).map((clue) => [clue, id]));
    this.#sql.exec(
      "insert or ignore into clues select value ->> 0, value ->> 1 from json_each(?)",
      JSON.stringify(clues),
    );
  }

  /** The rows that share a clue with another, in the file's order. */
  like(clues: readonly number[]): (Row & { id: number })[] {
    const query = `select id, json from clues cross join unknown_rows using (id) where clue = ? limit ${maxCandidates}`;
    const found = clues.flatMap((clue) => this.#sql.exec<{ id: number; json: string }>(query, clue).toArray());
    return [...new Map(found.map(({ id, json }) => [id, json]))]
      .sort(([one], [other]) => one - other)
      .map(([id, json]) => ({ id, ...JSON.parse(json) }));
  }

  remove(row: Row & { id: number }): void {
    for (const clue of this.#cluesIn(row)) this.#sql.exec("delete from clues where clue = ? and id = ?", clue, row.id);
  }
}
