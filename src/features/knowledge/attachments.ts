import { requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { fileName } from "../../model/knowledge/names.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Desk, Visit } from "../../store/desk/desk.ts";
import { inTurn } from "../../store/desk/ticket-lock.ts";
import {
  type AttachmentView,
  attachmentById,
  attachmentIdsFrom,
  attachmentView,
  attachStatements,
  sameAttachment,
} from "../../store/files/attachments.ts";
import { loadSurvivor } from "../../store/tickets/survivors.ts";
import { type OpenFile, openFile, type Upload, withUploads } from "./uploads.ts";

/** Attaching the same file under the same name again changes nothing, so an upload may be retried. */
export function attachFile(
  visit: Visit,
  ticketNo: string,
  upload: Upload,
): Promise<AttachmentView & { change_id?: number }> {
  const name = fileName(upload.name);
  if (upload.bytes.length === 0) throw new DeskError("attachment_empty", { name });
  return withUploads(visit, "attachments", [{ ...upload, name }], (desk, [file]) =>
    inTurn(desk, ticketNo, async () => {
      const ticket = await loadSurvivor(desk, ticketNo);
      const [[same]] = await desk.read(sameAttachment(ticket.id, name, file.sha256));
      if (same) return attachmentView(same);
      const change_id = await commit(desk, {
        action: "attach",
        scope: "write",
        edits: [{ id: ticket.id, before: ticket, after: ticket }],
        also: attachStatements(desk, ticket.id, [file]),
      });
      return { change_id, ...attachmentView(file) };
    }),
  );
}

export async function openAttachment(desk: Desk, id: string): Promise<OpenFile> {
  requireScope(desk.caller, "read");
  const [[row]] = await desk.read(attachmentById(id));
  return openFile(desk.env, row, ["no_attachment", { id }]);
}

export async function attachmentIds(desk: Desk, prefix: string): Promise<string[]> {
  requireScope(desk.caller, "read");
  const [rows] = await desk.read(attachmentIdsFrom(prefix));
  return rows.map(({ id }) => id);
}
