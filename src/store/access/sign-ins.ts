import { and, eq, gt, lte } from "drizzle-orm";
import type { SignIn } from "../schema/sign-ins.ts";
import { signIns } from "../schema/sign-ins.ts";
import { db } from "../sql/builder.ts";
import type { Statement } from "../sql/statement.ts";

export function signInByHash(hash: string, now: number): Statement<SignIn> {
  return db
    .select()
    .from(signIns)
    .where(and(eq(signIns.hash, hash), gt(signIns.expires_at, now)));
}

/** Also deletes the sign-ins that have ended. */
export function addSignIn(signIn: SignIn, now: number): Statement[] {
  return [db.delete(signIns).where(lte(signIns.expires_at, now)), db.insert(signIns).values(signIn)];
}

export function removeSignIn(hash: string): Statement {
  return db.delete(signIns).where(eq(signIns.hash, hash));
}
