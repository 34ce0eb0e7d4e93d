import { warn } from "../output.ts";
import type { Store, StoreKind, WranglerConfig } from "../wrangler/config.ts";
import { type Account, unlessMissing } from "./account.ts";
import type { Location } from "./location.ts";

type Fields = Record<string, string>;

/** For each kind of store, the field that holds its id or name: in `wrangler.toml`, in the API, and in a live binding. */
const kinds = {
  d1_databases: {
    label: "D1 database",
    path: "/d1/database",
    config: "database_id",
    id: "uuid",
    name: "name",
    bound: "id",
  },
  kv_namespaces: {
    label: "KV namespace",
    path: "/storage/kv/namespaces",
    config: "id",
    id: "id",
    name: "title",
    bound: "namespace_id",
  },
  r2_buckets: {
    label: "R2 bucket",
    path: "/r2/buckets",
    config: "bucket_name",
    id: "name",
    name: "name",
    bound: "bucket_name",
  },
} as const;

const pageSize = 100;

/** One store that `wrangler.toml` binds. */
export interface Need {
  kind: StoreKind;
  entry: Store;
  /** What it is called in the account, if it is ours to create. */
  name: string;
  /** Known when the configuration or the live Worker says so. */
  id?: string;
}

/** R2 keeps each jurisdiction's buckets apart, so every call on a bucket must name its own. */
function bucketHeaders({ kind, entry: { jurisdiction } }: Need): Fields {
  return kind === "r2_buckets" && jurisdiction ? { "cf-r2-jurisdiction": jurisdiction } : {};
}

/** The names are those that `wrangler deploy` would choose for a Worker called `prefix`. */
export function needsOf(config: WranglerConfig, prefix: string): Need[] {
  return (Object.keys(kinds) as StoreKind[]).flatMap((kind) =>
    config[kind].map((entry) => {
      const suffix = entry.binding === "DB" ? "" : `-${entry.binding.toLowerCase().replaceAll("_", "-")}`;
      return { kind, entry, name: prefix + suffix };
    }),
  );
}

/** The bindings of a deployed Worker; none if there is no such Worker. */
export async function liveBindings(account: Account, worker: string): Promise<Fields[]> {
  const settings = account.call<{ bindings?: Fields[] }>("GET", `/workers/scripts/${worker}/settings`);
  return (await unlessMissing(settings))?.bindings ?? [];
}

export const configuredId = ({ kind, entry }: Need): string | undefined => entry[kinds[kind].config];

const liveBinding = ({ entry }: Need, live: readonly Fields[]) => live.find(({ name }) => name === entry.binding);

export function liveId(need: Need, live: readonly Fields[]): string | undefined {
  const binding = liveBinding(need, live);
  return binding?.[kinds[need.kind].config] ?? binding?.[kinds[need.kind].bound];
}

function requireJurisdiction({ kind, name, entry }: Need, actual: string | null | undefined): void {
  if (!entry.jurisdiction || entry.jurisdiction === actual) return;
  throw new Error(
    `The ${kinds[kind].label} ${name} is not in the jurisdiction "${entry.jurisdiction}", and cannot be moved there. ` +
      "Deploy a new desk with --name and restore a backup to it, or take the jurisdiction out of wrangler.toml.",
  );
}

/** The store that the deployed Worker has for a need, if it has one. A bucket is known by its jurisdiction too. */
export function asDeployed(need: Need, live: readonly Fields[]): Need {
  const id = liveId(need, live);
  if (!id || need.kind !== "r2_buckets") return { ...need, id };
  const jurisdiction = liveBinding(need, live)?.jurisdiction;
  requireJurisdiction(need, jurisdiction);
  return { ...need, id, entry: { ...need.entry, jurisdiction } };
}

export async function findStore(account: Account, need: Need): Promise<string | undefined> {
  const { kind, name } = need;
  const fields = kinds[kind];
  if (kind === "r2_buckets") {
    const bucket = account.call<Fields>("GET", `${fields.path}/${name}`, undefined, bucketHeaders(need));
    return (await unlessMissing(bucket))?.name;
  }
  for (let page = 1; ; page++) {
    const stores = await account.call<Fields[]>("GET", `${fields.path}?page=${page}&per_page=${pageSize}`);
    const found = stores.find((store) => store[fields.name] === name);
    if (found || stores.length < pageSize) return found?.[fields.id];
  }
}

/** A jurisdiction decides by itself where a store goes. */
async function createStore(account: Account, need: Need, location: Location): Promise<string | undefined> {
  const { kind, name, entry } = need;
  const { jurisdiction } = entry;
  const fields = kinds[kind];
  const place = {
    d1_databases: jurisdiction ? { jurisdiction } : { primary_location_hint: location },
    r2_buckets: jurisdiction ? {} : { locationHint: location },
    kv_namespaces: undefined,
  }[kind];
  warn(`Creating the ${fields.label} ${name}${place ? ` in ${jurisdiction ?? location}` : ""}`);
  const store = await account.call<Fields>("POST", fields.path, { [fields.name]: name, ...place }, bucketHeaders(need));
  return store[fields.id];
}

/** Finds or creates each store, so that a run which failed half-way is finished by the next. Gives their bindings. */
export async function provide(
  account: Account,
  needs: readonly Need[],
  location: Location,
): Promise<Record<StoreKind, Store[]>> {
  const stores: Record<StoreKind, Store[]> = { d1_databases: [], kv_namespaces: [], r2_buckets: [] };
  for (const need of needs) {
    const { kind, entry, name } = need;
    const id = need.id ?? (await findStore(account, need)) ?? (await createStore(account, need, location));
    const database = kind === "d1_databases" && { database_name: name, migrations_dir: entry.migrations_dir };
    if (database && entry.jurisdiction) {
      requireJurisdiction(need, (await account.call<Fields>("GET", `${kinds[kind].path}/${id}`)).jurisdiction);
    }
    stores[kind].push({
      binding: entry.binding,
      jurisdiction: entry.jurisdiction,
      [kinds[kind].config]: id,
      ...database,
    });
  }
  return stores;
}

async function emptyBucket(account: Account, bucket: string, headers: Fields): Promise<void> {
  const path = `${kinds.r2_buckets.path}/${bucket}/objects`;
  for (;;) {
    const objects = await account.call<{ key: string }[]>("GET", `${path}?per_page=${pageSize}`, undefined, headers);
    if (objects.length === 0) return;
    const keys = objects.map(({ key }) => key);
    await account.call("DELETE", path, keys, headers);
  }
}

export async function deleteStore(account: Account, need: Need): Promise<void> {
  const { kind, name, id } = need;
  if (!id) return;
  warn(`Deleting the ${kinds[kind].label} ${name}`);
  if (kind === "r2_buckets") await emptyBucket(account, id, bucketHeaders(need));
  await account.call("DELETE", `${kinds[kind].path}/${id}`, undefined, bucketHeaders(need));
}
