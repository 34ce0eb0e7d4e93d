import { Buffer } from "node:buffer";
import { requireScope } from "../../../model/access/caller.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { percentDecoded, watchKeys } from "../../../model/subscription-keys.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import type { Resource, UriParameters } from "./define.ts";

interface Route {
  resource: Resource;
  pattern: RegExp;
  /** The length of its fixed text. The most specific route is tried first. */
  fixed: number;
}

export type Contents = { uri: string; mimeType: string; _meta?: Record<string, unknown> } & (
  | { text: string }
  | { blob: string }
);

const maxUriLength = 2048;
const placeholder = /\{(\w+)\}/g;
const routeTables = new WeakMap<readonly Resource[], Route[]>();

export function isTemplate(resource: Resource): boolean {
  return resource.uri.includes("{");
}

function routeTo(resource: Resource): Route {
  const { uri } = resource;
  const path = uri
    .replaceAll(".", "\\.")
    .replace(/\{(\w+)\}$/, resource.query ? "(?<$1>[^?]+?)" : "(?<$1>.+?)")
    .replace(placeholder, "(?<$1>[^/]+)");
  // In a template that takes no query, a question mark belongs to the name: `note://who is on call?`.
  const query = resource.query || !isTemplate(resource) ? "(?:\\?(?<$query>.*))?" : "";
  const fixed = isTemplate(resource) ? uri.replace(placeholder, "").length : maxUriLength;
  return { resource, pattern: new RegExp(`^${path}/?${query}$`, "s"), fixed };
}

function queryParameters(resource: Resource, query: string): UriParameters {
  const entries = [...new URLSearchParams(query)];
  const unknown = entries.find(([name]) => !resource.query?.includes(name));
  if (!unknown) return Object.fromEntries(entries.filter(([, value]) => value !== ""));
  const known = resource.query?.join(", ") ?? "none";
  throw new DeskError("no_uri_parameter", { uri: resource.uri, name: unknown[0], known });
}

/** Finds the resource behind a URI, raw or percent-encoded. */
export function parseUri(
  resources: readonly Resource[],
  uri: string,
): { resource: Resource; parameters: UriParameters } {
  if (uri.length > maxUriLength) throw new DeskError("uri_too_long", { most: maxUriLength });
  const routes = routeTables.get(resources) ?? resources.map(routeTo).sort((a, b) => b.fixed - a.fixed);
  routeTables.set(resources, routes);
  const tidy = uri
    .toWellFormed()
    .trim()
    .replace(/^\w+:/, (scheme) => scheme.toLowerCase());
  for (const { resource, pattern } of routes) {
    const match = pattern.exec(tidy);
    if (!match) continue;
    const { $query, ...path } = match.groups ?? {};
    const parameters = $query ? queryParameters(resource, $query) : {};
    for (const [name, value] of Object.entries(path)) parameters[name] = percentDecoded(value);
    return { resource, parameters };
  }
  const known = resources.map((resource) => resource.uri).join(", ");
  throw new DeskError("no_resource", { uri, known });
}

export async function readResource(desk: Desk, resources: readonly Resource[], uri: string): Promise<Contents> {
  requireScope(desk.caller, "read");
  const { resource, parameters } = parseUri(resources, uri);
  const content = await resource.read(desk, parameters);
  const about = { uri, ...(resource.meta && { _meta: resource.meta }) };
  if (content instanceof Blob) {
    const mimeType = content.type || "application/octet-stream";
    return { ...about, mimeType, blob: Buffer.from(await content.arrayBuffer()).toString("base64") };
  }
  return typeof content === "string"
    ? { ...about, mimeType: resource.mimeType ?? "text/plain", text: content }
    : { ...about, mimeType: "application/json", text: JSON.stringify(content) };
}

/** The keys that a subscriber to this URI hears of. The resource need not exist yet. */
export function watchKeysOf(resources: readonly Resource[], uri: string): string[] {
  const { resource, parameters } = parseUri(resources, uri);
  const own = resource.uri.replace(placeholder, (_, name: string) => encodeURIComponent(parameters[name] ?? ""));
  return resource.watch?.(parameters) ?? [watchKeys.uri(own)];
}
