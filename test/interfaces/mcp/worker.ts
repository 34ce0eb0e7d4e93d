// The product's transports over its catalog and the fixtures. A desk uses them if it has the variable TEST_FIXTURES.
import * as product from "../../../src/interfaces/mcp/catalog/index.ts";
import { mount } from "../../../src/interfaces/mcp/mount.ts";
import { mcpRoutes } from "../../../src/interfaces/mcp/routes.ts";
import * as fixtures from "./catalog.ts";
import { withRawHandlers } from "./raw-handlers.ts";

const { catalog, handlers } = mount({
  instructions: product.instructions,
  tools: [...product.tools, ...fixtures.tools],
  resources: [...product.resources, ...fixtures.resources],
  prompts: [...product.prompts, ...fixtures.prompts],
});

export const mountedFixtures = { catalog, handlers: withRawHandlers(handlers) };
export const fixtureRoutes = mcpRoutes(mountedFixtures);
