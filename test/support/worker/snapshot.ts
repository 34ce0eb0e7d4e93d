import { state } from "./state.ts";

// What a desk has stored, written out as SQL, keys and bytes. Unlike Miniflare's own folders, this depends neither on
// its version nor on the names of the object classes.

const ownTables = `select name, sql from sqlite_master as m
  where type = 'table' and name not glob '_*' and name not glob 'sqlite_*'
    and not exists (select 1 from sqlite_master where sql like 'create virtual%' and m.name glob name || '_*')`;

async function insertsOf(query, table: string, source = `"${table}" not indexed`) {
  const [first] = await query(`select * from ${source} limit 1`);
  if (!first) return [];
  const columns = Object.keys(first).map((name) => `"${name}"`);
  const values = columns.map((name) => `quote(${name})`).join(" || ',' || ");
  const rows = await query(`select ${values} as literals from ${source}`);
  return rows.map(({ literals }) => `insert into "${table}" (${columns}) values (${literals})`);
}

/** A search index keeps no text and its inner tables cannot be written, so each row's words are read back in order. */
async function indexedWordsOf(query, table: string) {
  await query(`create virtual table vocabulary using fts5vocab(${table}, instance)`);
  const columns = await query("select distinct col from vocabulary");
  const words = columns.map(
    ({ col }) => `group_concat(term, ' ' order by offset) filter (where col = '${col}') as "${col}"`,
  );
  const inserts = await insertsOf(query, table, `(select ${["doc as rowid", ...words]} from vocabulary group by doc)`);
  await query("drop table vocabulary");
  return inserts;
}

/** The statements that make a database again. */
async function dumpDatabase(query) {
  const statements = [];
  for (const { name, sql } of await query(ownTables)) {
    statements.push(sql, ...(await (/^create virtual/i.test(sql) ? indexedWordsOf : insertsOf)(query, name)));
  }
  const indexes = await query("select sql from sqlite_master where type = 'index' and sql is not null");
  return [...statements, ...indexes.map(({ sql }) => sql)];
}

async function dumpNamespace(namespace) {
  const { keys } = await namespace.list();
  return Promise.all(keys.map(async ({ name, metadata }) => ({ name, metadata, value: await namespace.get(name) })));
}

async function dumpBucket(bucket) {
  const { objects } = await bucket.list();
  return Promise.all(
    objects.map(async ({ key }) => {
      const file = await bucket.get(key);
      const { httpMetadata, customMetadata } = file;
      return { key, httpMetadata, customMetadata, base64: (await file.bytes()).toBase64() };
    }),
  );
}

export async function dumpObject({ id, storage }: DurableObjectState) {
  const entries = [...storage.kv.list()].map(([key, value]) =>
    value instanceof Uint8Array ? { key, base64: value.toBase64() } : { key, value },
  );
  const statements = await dumpDatabase((text) => storage.sql.exec(text).toArray());
  // An alarm that is being handled reads as none, but it would ring again after a deploy.
  return { entries, statements, alarm: (await storage.getAlarm()) ?? state.alarms.get(String(id))?.at };
}

export async function dumpDesk(env) {
  const objects = [];
  for (const { binding, id } of [...state.objects.values()]) {
    const stored = await env[binding].get(id).dumpForTest();
    if (stored.entries.length || stored.alarm) objects.push({ binding, name: id.name, ...stored });
  }
  return {
    migrations: Object.keys(env.TEST_MIGRATIONS),
    statements: await dumpDatabase(async (text) => (await env.DB.prepare(text).all()).results),
    namespaces: { CACHE: await dumpNamespace(env.CACHE), OAUTH_KV: await dumpNamespace(env.OAUTH_KV) },
    files: await dumpBucket(env.FILES),
    objects,
  };
}

/** Called before the product's constructor, which may read the storage. */
export function loadObject({ id, storage }: DurableObjectState) {
  const stored = state.objectsToLoad.get(String(id));
  if (!state.objectsToLoad.delete(String(id))) return;
  for (const { key, value, base64 } of stored.entries)
    storage.kv.put(key, base64 ? Uint8Array.fromBase64(base64) : value);
  for (const statement of stored.statements) storage.sql.exec(statement);
  if (stored.alarm) storage.setAlarm(stored.alarm);
}

/** A released desk names its objects by the bindings that it had. */
const renamedBindings = { COURIERS: "OUTBOX_WORKERS", TURNSTILE: "TICKET_LOCK" };

/** Puts a dump into empty stores, and then applies the migrations that came after it, as a deploy does. */
export async function loadDesk({ migrations, statements, namespaces, files, objects }, env) {
  const later = Object.entries(env.TEST_MIGRATIONS).flatMap(([file, own]) => (migrations.includes(file) ? [] : own));
  await Promise.all([
    env.DB.batch([...statements, ...later].map((statement) => env.DB.prepare(statement))),
    ...Object.entries(namespaces).flatMap(([binding, keys]) =>
      keys.map(({ name, value, metadata }) => env[binding].put(name, value, { metadata })),
    ),
    ...files.map(({ key, base64, ...metadata }) => env.FILES.put(key, Uint8Array.fromBase64(base64), metadata)),
  ]);
  const stubs = objects.map(({ binding, name, ...stored }) => {
    const stub = env[renamedBindings[binding] ?? binding].getByName(name);
    state.objectsToLoad.set(String(stub.id), stored);
    return stub;
  });
  await Promise.all(stubs.map((stub) => stub.wakeForTest()));
}
