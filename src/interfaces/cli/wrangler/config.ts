import { readFileSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../../../..");

export type StoreKind = "d1_databases" | "kv_namespaces" | "r2_buckets";

export interface Store {
  binding: string;
  [field: string]: string | undefined;
}

/** The parts of `wrangler.toml` that the commands look at; the rest is passed on as it is. */
export interface WranglerConfig extends Record<StoreKind, Store[]> {
  name: string;
  main: string;
  account_id?: string;
  vars?: Record<string, string>;
  durable_objects: { bindings: { name: string; script_name?: string }[] };
  queues?: { consumers?: object[] };
  ratelimits?: { namespace_id: string }[];
  [key: string]: unknown;
}

/**
 * The Deploy button needs an id on each database and namespace. At first that is the binding's name, which is what
 * wrangler calls a local store without an id.
 */
function withoutPlaceholder(store: Store, field: string): Store {
  const { [field]: id, ...rest } = store;
  return id === store.binding ? { ...rest, binding: store.binding } : store;
}

/** `wrangler.toml` with its paths made absolute, so that a changed copy works from any folder. */
export async function readConfig(): Promise<WranglerConfig> {
  const { parse } = await import("smol-toml");
  const config = parse(readFileSync(join(root, "wrangler.toml"), "utf8")) as unknown as WranglerConfig;
  return {
    ...config,
    main: join(root, config.main),
    d1_databases: config.d1_databases.map((database) => ({
      ...withoutPlaceholder(database, "database_id"),
      migrations_dir: join(root, database.migrations_dir ?? "migrations"),
    })),
    kv_namespaces: config.kv_namespaces.map((namespace) => withoutPlaceholder(namespace, "id")),
  };
}

/** Makes `folder` a place to run wrangler in. It keeps working files there, and the package's own may be read-only. */
export async function writeConfig(folder: string, config: WranglerConfig): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, "wrangler.json"), JSON.stringify({ ...config, tsconfig: "tsconfig.json" }, null, 2));
  // Unless one is named, the bundler heeds no tsconfig.json under node_modules, and compiles the pages for React.
  await copyFile(join(root, "tsconfig.json"), join(folder, "tsconfig.json"));
}
