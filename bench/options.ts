import { Command, InvalidArgumentError, Option } from "commander";
import { transports } from "./client.ts";
import { credentialKinds } from "./credentials.ts";
import { shapes } from "./desks/shapes.ts";
import { network } from "./network.ts";

function whole(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero, such as 100000.");
  return Number(text);
}

const someOf = (known) => (text) => {
  const chosen = text === "all" ? known : text.split(",");
  if (chosen.some((name) => !known.includes(name))) throw new InvalidArgumentError(`Use all, or some of ${known}.`);
  return chosen;
};

const sharedDefaults = { transports, budget: 400 };

export const options = new Command("npm run bench --")
  .description("Times Ticketdesk beside the standard build and a bare Worker, and prints Markdown tables.")
  .option("--sizes <list>", "tickets per desk", (text) => text.split(",").map(whole), [1000, 100_000])
  .option("--shapes <list>", `all, or some of ${Object.keys(shapes)}`, someOf(Object.keys(shapes)), ["shop"])
  .option("--transports <list>", `all, or some of ${transports}`, someOf(transports), ["session", "sessionless"])
  .addOption(new Option("--credential <kind>", "of token").choices(Object.keys(credentialKinds)).default("named"))
  .addOption(new Option("--shared", "only the cases that the baseline answers, in one table").implies(sharedDefaults))
  .addOption(
    new Option(
      "--network",
      `the shared cases behind OAuth, after a pause, with trips of ${network.latencyMs} ms`,
    ).implies({ ...sharedDefaults, shared: true, credential: "oauth" }),
  )
  .option("--cases <pattern>", "only those whose name or file matches", (text) => new RegExp(text, "i"))
  .option("--seed <number>", "of the tickets and of the calls", whole, 1)
  .option("--budget <ms>", "time per case for each desk, side and transport", whole, 200)
  .option("--patient", "time the commands that go through a whole desk at every size")
  .option("--refill", "fill the desks again, as after a change to what the write path stores")
  .addOption(new Option("--cache <folder>", "of filled desks").env("BENCH_CACHE").default(".wrangler/bench-cache"))
  .parse()
  .opts();
