import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { request } from "../http.ts";
import { startLocalDesk } from "../local/start.ts";
import { defaultPort } from "../options.ts";
import { print } from "../output.ts";
import { adoptMachineZone, fillDemo } from "../set-up.ts";

interface ServeOptions {
  port: number;
  data: string;
  demo?: boolean;
  auth?: boolean;
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

async function isTaken(port: number): Promise<boolean> {
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
    await once(probe.close(), "close");
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return true;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two servers on one folder would each run the same objects. */
async function refuseSecondServer(record: string): Promise<void> {
  const { pid, port } = JSON.parse(readFileSync(record, "utf8"));
  if (isRunning(pid) && (await isTaken(port))) {
    throw new Error(`This desk is already served at http://127.0.0.1:${port}. Stop that, or choose another --data.`);
  }
}

async function run({ port, data, demo, auth = false }: ServeOptions): Promise<void> {
  const token = auth ? process.env.OWNER_TOKEN : undefined;
  if (auth && !token) {
    throw new Error("--auth needs a token in the environment: export OWNER_TOKEN=$(openssl rand -hex 32)");
  }
  const folder = resolve(data, demo ? "demo" : "desk");
  const record = join(folder, "served.json");
  const isNew = !existsSync(record);
  if (!isNew) await refuseSecondServer(record);
  if (await isTaken(port)) throw new Error(`Port ${port} is taken. Stop what uses it, or choose another with --port.`);

  const { url, ended, stop } = await startLocalDesk(folder, port, token);
  let asked = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      asked = true;
      stop();
    });
  }
  try {
    await request({ url }, "/health");
    if (isNew) await adoptMachineZone({ url, token });
    writeFileSync(record, JSON.stringify({ pid: process.pid, port: Number(new URL(url).port) }));
    if (demo) await fillDemo({ url, token });
    print(`Ticketdesk is ready.

  MCP      ${url}/mcp
  Pages    ${url}/
  Sign-in  ${auth ? "OWNER_TOKEN, as a bearer token" : "none; only this machine can connect"}
  Data     ${folder}

Ctrl+C stops it.`);
    await ended;
    throw new Error("The desk stopped unexpectedly; the reason is above.");
  } catch (error) {
    if (!asked) throw error;
  } finally {
    stop();
    await ended;
  }
}

export const serve = new Command("serve")
  .description("run a desk on this machine")
  .option("--port <number>", "the port on 127.0.0.1; 0 picks a free one", portNumber, defaultPort)
  .option("--data <folder>", "where the data is kept", ".ticketdesk")
  .option("--demo", "serve a sample shop, kept apart from your own tickets")
  .option("--auth", "require sign-in, with the token in the environment's OWNER_TOKEN")
  .action(run);
