import { ResourceNotFoundError } from "@modelcontextprotocol/server";
import { may } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { type Desk, withDesk } from "../../store/desk/desk.ts";
import { currentCall } from "./call.ts";
import type { Catalog, ListedResource, Resource } from "./catalog/define.ts";
import { isTemplate, readResource } from "./catalog/uri.ts";
import type { Handlers } from "./server.ts";

/** Some hosts read only the first page, so a page takes in further templates until it has this many. */
const fullPage = 100;

function described({ name, title, description, mimeType, meta }: Resource) {
  return { name, title, description, mimeType, ...(meta && { _meta: meta }) };
}

/** A fixed URI with optional parameters is listed both as a resource and as a template. */
export function templateOf(resource: Resource): string | undefined {
  if (isTemplate(resource)) return resource.uri;
  return resource.query && `${resource.uri}{?${resource.query.join(",")}}`;
}

/** The cursor is a template's name, a space, and that template's own cursor. */
async function listPage(desk: Desk, resources: readonly Resource[], cursor: string | undefined) {
  const listers = resources.filter(({ list }) => list);
  const start = cursor ? listers.findIndex(({ name }) => cursor.startsWith(`${name} `)) : 0;
  if (start < 0) throw new DeskError("foreign_list_cursor");
  const fixed = cursor ? [] : resources.filter((resource) => !isTemplate(resource));
  const page: ListedResource[] = fixed.map((resource) => ({ uri: resource.uri, ...described(resource) }));
  for (const [index, { name, mimeType, list }] of listers.slice(start).entries()) {
    if (page.length >= fullPage) return { resources: page, nextCursor: `${name} ` };
    const listed = await list?.(desk, (index === 0 && cursor?.slice(name.length + 1)) || undefined);
    page.push(...(listed?.resources ?? []).map((resource) => ({ mimeType, ...resource })));
    if (listed?.next) return { resources: page, nextCursor: `${name} ${listed.next}` };
  }
  return { resources: page };
}

export function resourceHandlers({ resources }: Catalog): Handlers {
  return {
    "resources/list": ({ params }) => {
      const { visit } = currentCall();
      if (!may(visit.caller, "read")) return { resources: [] };
      return withDesk(visit, (desk) => listPage(desk, resources, params?.cursor));
    },
    "resources/templates/list": () => ({
      resourceTemplates: resources.flatMap((resource) => {
        const uriTemplate = may(currentCall().visit.caller, "read") && templateOf(resource);
        return uriTemplate ? [{ uriTemplate, ...described(resource) }] : [];
      }),
    }),
    "resources/read": async ({ params: { uri } }) => {
      try {
        return { contents: [await withDesk(currentCall().visit, (desk) => readResource(desk, resources, uri))] };
      } catch (error) {
        const missing = error instanceof DeskError && error.fault === "not_found";
        throw missing ? new ResourceNotFoundError(uri, error.message) : error;
      }
    },
  };
}
