import { Command } from "commander";
import type { ListedWebhook, NewWebhook } from "../../../features/delivery/webhooks/manage.ts";
import { api } from "../http.ts";
import { type DeskOptions, deskCommand } from "../options.ts";
import { columns, show } from "../output.ts";

const pathOf = (id: string): string => `/api/webhooks/${encodeURIComponent(id)}`;

const add = deskCommand("add")
  .alias("create")
  .description("post changes to an address; the signing secret is shown only this once")
  .argument("<address>", "a public https address or, for a local desk, one on 127.0.0.1")
  .option("--events <list>", "only these, such as ticket.created,document.saved")
  .action(async (url: string, options: DeskOptions & { events?: string }) => {
    const events = options.events?.split(/[\s,，]+/).filter(Boolean);
    const made = await api<NewWebhook>(options, "POST", "/api/webhooks", { url, events });
    const lines = [made.secret, `Copy it now: it is not shown again. ${made.id} gets ${made.events.join(", ")}.`];
    show(options, made, [...lines, ...(made.note ? [made.note] : [])].join("\n"));
  });

const list = deskCommand("list")
  .description("list the webhooks, with what each has not yet taken")
  .action(async (options: DeskOptions) => {
    const result = await api<{ webhooks: ListedWebhook[] }>(options, "GET", "/api/webhooks");
    const rows = result.webhooks.map((hook) => [
      hook.id,
      hook.url,
      `${hook.queued}`,
      `${hook.failed}`,
      hook.last_error ?? "",
    ]);
    const heading = ["ID", "ADDRESS", "QUEUED", "FAILED", "LAST ERROR"];
    show(options, result, rows.length ? columns([heading, ...rows]) : "No webhooks.");
  });

const retry = deskCommand("retry")
  .description("send now whatever a webhook has not taken")
  .argument("<id>")
  .action(async (id: string, options: DeskOptions) => {
    const result = await api<{ queued: number }>(options, "POST", `${pathOf(id)}/retry`);
    show(options, result, `Deliveries queued: ${result.queued}.`);
  });

const remove = deskCommand("remove")
  .description("remove a webhook, and whatever was still to be sent to it")
  .argument("<id>")
  .action(async (id: string, options: DeskOptions) => {
    const result = await api<{ removed: string }>(options, "DELETE", pathOf(id));
    show(options, result, `Removed ${result.removed}.`);
  });

export const webhook = new Command("webhook").description("manage webhooks");
for (const command of [add, list, retry, remove]) webhook.addCommand(command);
