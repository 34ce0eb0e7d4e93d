import { currentCall } from "./call.ts";
import type { Catalog } from "./catalog/define.ts";
import { completionHandlers } from "./completions.ts";
import { promptHandlers } from "./prompts.ts";
import { resourceHandlers } from "./resources.ts";
import type { Mounted } from "./server.ts";
import { subscriptionHandlers } from "./subscriptions/subscriptions.ts";
import { toolHandlers } from "./tools.ts";

export function mount(catalog: Catalog): Mounted {
  return {
    catalog,
    handlers: {
      ...toolHandlers(catalog),
      ...resourceHandlers(catalog),
      ...promptHandlers(catalog),
      ...completionHandlers(catalog),
      ...subscriptionHandlers(catalog),
      "logging/setLevel": ({ params }) => {
        currentCall().session?.remember({ logLevel: params.level });
        return {};
      },
    },
  };
}
