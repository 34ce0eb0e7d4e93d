import { requireScope } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { checkedName, imageUri } from "../../model/knowledge/names.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Desk, Visit } from "../../store/desk/desk.ts";
import type { StoredFile } from "../../store/files/attachments.ts";
import { deleteImage, imageNamed, imageRow, imagesFrom, imageUnchanged } from "../../store/files/images.ts";
import type { Image } from "../../store/schema/knowledge.ts";
import { type OpenFile, openFile, type Upload, withUploads } from "./uploads.ts";

const pageSize = 100;

export interface SavedImage extends Pick<Image, "mime_type" | "size"> {
  uri: string;
  result: "created" | "updated" | "unchanged";
  change_id?: number;
}

async function findImage(desk: Desk, name: string): Promise<Image | undefined> {
  const [[image]] = await desk.read(imageNamed(name.normalize("NFC")));
  return image;
}

async function replace(desk: Desk, name: string, old: Image | undefined, next: StoredFile | null): Promise<number> {
  const id = await commit(desk, {
    action: next ? "save_image" : "remove_image",
    scope: "write",
    edits: [],
    uri: imageUri(name),
    detail: { before: old?.sha256 ?? null, after: next?.sha256 ?? null },
    also: [imageUnchanged(name, old), next ? imageRow(desk, { ...next, name }) : deleteImage(name)],
  });
  if (old) desk.waitUntil(desk.env.FILES.delete(old.key));
  return id;
}

export function saveImage(visit: Visit, upload: Upload): Promise<SavedImage> {
  const name = checkedName(upload.name);
  return withUploads(visit, "images", [{ ...upload, name }], async (desk, [file]) => {
    if (!file.mime_type.startsWith("image/")) {
      throw new DeskError("not_an_image", { name, type: file.mime_type });
    }
    const old = await findImage(desk, name);
    const saved = { uri: imageUri(name), mime_type: file.mime_type, size: file.size };
    if (old?.sha256 === file.sha256) return { ...saved, result: "unchanged" };
    return { ...saved, result: old ? "updated" : "created", change_id: await replace(desk, name, old, file) };
  });
}

export async function removeImage(desk: Desk, name: string): Promise<{ change_id: number; uri: string }> {
  requireScope(desk.caller, "write");
  const old = await findImage(desk, name);
  if (!old) throw new DeskError("no_image", { name });
  return { change_id: await replace(desk, old.name, old, null), uri: imageUri(old.name) };
}

export async function openImage(desk: Desk, name: string): Promise<OpenFile> {
  requireScope(desk.caller, "read");
  return openFile(desk.env, await findImage(desk, name), ["no_image", { name }]);
}

/** A page of the images whose names start with a prefix. `next` is the `after` of the next page. */
export async function listImages(desk: Desk, prefix: string, after = ""): Promise<{ images: Image[]; next?: string }> {
  requireScope(desk.caller, "read");
  const [rows] = await desk.read(imagesFrom(prefix, after, pageSize + 1));
  return { images: rows.slice(0, pageSize), next: rows.length > pageSize ? rows[pageSize - 1]?.name : undefined };
}
