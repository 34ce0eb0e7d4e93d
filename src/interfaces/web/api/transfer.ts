import { type Context, Hono } from "hono";
import * as z from "zod";
import { addressOf, limitRequests } from "../../../features/access/rate-limits.ts";
import { startBackup } from "../../../features/backup/backups.ts";
import { startRestore } from "../../../features/backup/restores.ts";
import { eraseCustomer, erasureRequest } from "../../../features/erasure/erasure.ts";
import { exportRequest, startExport } from "../../../features/export/exports.ts";
import {
  type DownloadKind,
  discardDownload,
  readFileJob,
  serveDownload,
  viewDownload,
} from "../../../features/transfer/downloads.ts";
import { uploadId } from "../../../features/transfer/uploads.ts";
import { parseInput } from "../../../model/errors/input.ts";
import { requireEmptyDesk } from "../../../store/backup/restore.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { atDesk, jsonBody, type Web, waitUntilOf } from "../../http/visit.ts";

/** The link is its own credential. */
export const downloadRoutes = new Hono<Web>().get("/downloads/:id/:secret", (c) => {
  const visit = { env: c.env, waitUntil: waitUntilOf(c) };
  limitRequests(visit, addressOf(c.req.raw));
  return serveDownload(visit, c.req.param("id"), c.req.param("secret"));
});

/** The routes of a job that makes a file. `start` gives its id. */
function fileJobRoutes(kind: DownloadKind, start: (desk: Desk, request: unknown) => Promise<string>): Hono<Web> {
  const view = (c: Context<Web>, id: string) =>
    atDesk(c, async (desk) => viewDownload(desk, await readFileJob(desk, kind, id)));
  return new Hono<Web>()
    .post("/", async (c) => {
      const request = await jsonBody(c);
      return c.json(await view(c, await atDesk(c, (desk) => start(desk, request))), 202);
    })
    .get("/:id", async (c) => c.json(await view(c, c.req.param("id"))))
    .delete("/:id", async (c) => {
      await atDesk(c, (desk) => discardDownload(desk, kind, c.req.param("id")));
      return c.body(null, 204);
    });
}

export const transferRoutes = new Hono<Web>()
  .route(
    "/api/exports",
    fileJobRoutes("export", (desk, request) => startExport(desk, parseInput(exportRequest, request))),
  )
  .route("/api/backups", fileJobRoutes("backup", startBackup))
  .get("/api/restores/readiness", async (c) => {
    await atDesk(c, requireEmptyDesk);
    return c.body(null, 204);
  })
  .post("/api/restores", async (c) => {
    const { upload_id } = parseInput(z.strictObject({ upload_id: uploadId }), await jsonBody(c));
    return c.json({ job_id: await atDesk(c, (desk) => startRestore(desk, upload_id)) }, 202);
  })
  .post("/api/erasures", async (c) => {
    const request = parseInput(erasureRequest, await jsonBody(c));
    return c.json(await atDesk(c, (desk) => eraseCustomer(desk, request)), request.confirm ? 202 : 200);
  });
