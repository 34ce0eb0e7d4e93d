import { and, eq, gt } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import type { Image } from "../schema/knowledge.ts";
import { images } from "../schema/knowledge.ts";
import { db } from "../sql/builder.ts";
import { guard, startsWith } from "../sql/fragments.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";
import type { StoredFile } from "./attachments.ts";

export function imageNamed(name: string): Statement<Image> {
  return db.select().from(images).where(eq(images.name, name));
}

export function imagesFrom(prefix: string, after: string, limit: number): Statement<Image> {
  return db
    .select()
    .from(images)
    .where(and(gt(images.name, after), startsWith(images.name, prefix)))
    .orderBy(images.name)
    .limit(limit);
}

/** Fails the batch unless a name still stands for the image that was read, or for none. */
export function imageUnchanged(name: string, read: Image | undefined): Statement {
  return guard(sql`(select ${images.key} from images where ${images.name} = ${name}) is ${read?.key ?? null}`);
}

export function imageRow(desk: Desk, { name, key, mime_type, size, sha256 }: StoredFile): Statement {
  const image = { name, key, mime_type, size, sha256, saved_at: desk.now };
  return db.insert(images).values(image).onConflictDoUpdate({ target: images.name, set: image });
}

export function deleteImage(name: string): Statement {
  return db.delete(images).where(eq(images.name, name));
}
