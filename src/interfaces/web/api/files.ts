import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as z from "zod";
import { attachFile, openAttachment } from "../../../features/knowledge/attachments.ts";
import { openImage, type SavedImage, saveImage } from "../../../features/knowledge/images.ts";
import { savedDocument } from "../../../features/knowledge/save.ts";
import type { OpenFile, Upload } from "../../../features/knowledge/uploads.ts";
import { requireScope } from "../../../model/access/caller.ts";
import { DeskError } from "../../../model/errors/desk-error.ts";
import { parseInput } from "../../../model/errors/input.ts";
import { maxFileBytes } from "../../../model/knowledge/mime.ts";
import { attachment } from "../../../store/files/attachments.ts";
import { ticketNo } from "../../../store/tickets/load.ts";
import { atDesk, type Web } from "../../http/visit.ts";
import type { Route } from "./operation.ts";

const limitFile = bodyLimit({
  maxSize: maxFileBytes,
  onError: () => {
    throw new DeskError("file_too_large", { bytes: maxFileBytes });
  },
});

async function uploadIn(c: Context<Web>, name: string): Promise<Upload> {
  requireScope(c.get("visit").caller, "write");
  if (c.req.header("content-type")?.toLowerCase().startsWith("multipart/form-data")) {
    throw new DeskError("file_sent_as_form");
  }
  return { name, bytes: new Uint8Array(await c.req.arrayBuffer()) };
}

/** Anybody can send a file by e-mail. Only plain pictures are shown in the browser, and nothing may run there. */
function fileResponse({ name, mime_type, object }: OpenFile): Response {
  const disposition = /^image\/(png|apng|jpeg|gif|webp|avif)$/.test(mime_type) ? "inline" : "attachment";
  const escaped = encodeURIComponent(name.slice(name.lastIndexOf("/") + 1)).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return new Response(object.body, {
    headers: {
      "Content-Type": mime_type,
      "Content-Disposition": `${disposition}; filename*=UTF-8''${escaped}`,
      "Content-Security-Policy": "sandbox; default-src 'none'",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "private, no-store",
    },
  });
}

interface FileOperation<Input extends z.ZodObject = z.ZodObject> extends Route<Input> {
  respond(c: Context<Web>, input: z.output<Input>): Promise<Response>;
}

const fileOperation = <Input extends z.ZodObject>(it: FileOperation<Input>): FileOperation => it;

/** A picture's name may have slashes. */
export const imagePath = "/api/images/:name{.+}";
export const imageName = z.object({ name: z.string() });

const changeId = z.number().optional().describe("Left out if the same file was there already.");

export const fileOperations: readonly FileOperation[] = [
  fileOperation({
    id: "saveImage",
    method: "put",
    path: imagePath,
    summary: "Create or replace a picture",
    input: imageName,
    upload: true,
    output: attachment
      .omit({ name: true })
      .extend({ result: savedDocument.shape.result, change_id: changeId }) satisfies z.ZodType<SavedImage>,
    respond: async (c, { name }) => c.json(await saveImage(c.get("visit"), await uploadIn(c, name))),
  }),
  fileOperation({
    id: "getImage",
    method: "get",
    path: imagePath,
    summary: "Download a picture",
    input: imageName,
    respond: async (c, { name }) => fileResponse(await atDesk(c, (desk) => openImage(desk, name))),
  }),
  fileOperation({
    id: "attachFile",
    method: "put",
    path: "/api/tickets/:ticket_no/attachments/:name",
    summary: "Attach a file to a ticket",
    input: z.object({ ticket_no: ticketNo, name: z.string() }),
    upload: true,
    output: attachment.extend({ change_id: changeId }),
    respond: async (c, { ticket_no, name }) =>
      c.json(await attachFile(c.get("visit"), ticket_no, await uploadIn(c, name))),
  }),
  fileOperation({
    id: "getAttachment",
    method: "get",
    path: "/api/attachments/:id",
    summary: "Download the attachment whose uri is attachments://{id}",
    input: z.object({ id: z.string() }),
    respond: async (c, { id }) => fileResponse(await atDesk(c, (desk) => openAttachment(desk, id))),
  }),
];

export const fileRoutes = new Hono<Web>();

for (const { method, path, input, respond } of fileOperations) {
  fileRoutes.on(method, path, limitFile, (c) => respond(c, parseInput(input, c.req.param())));
}
