import { and, eq, gt, inArray, lte } from "drizzle-orm";
import type { SignIn } from "../schema/sign-ins.ts";
import { signIns } from "../schema/sign-ins.ts";
import type { Token } from "../schema/tokens.ts";
import { tokens } from "../schema/tokens.ts";
import { db } from "../sql/builder.ts";
import type { Statement } from "../sql/statement.ts";

/** Also deletes the sign-ins that have ended. */
export function addSignIn(signIn: SignIn, now: number): Statement[] {
  return [db.delete(signIns).where(lte(signIns.expires_at, now)), db.insert(signIns).values(signIn)];
}

export function removeSignIn(hash: string): Statement {
  return db.delete(signIns).where(eq(signIns.hash, hash));
}

/** A sign-in that has not ended, and the named token that it rests on, if it is not the owner's. */
export function signInWithToken(hash: string, now: number): [Statement<SignIn>, Statement<Token>] {
  const current = and(eq(signIns.hash, hash), gt(signIns.expires_at, now));
  const tokenHash = db.select({ hash: signIns.token_hash }).from(signIns).where(current);
  return [db.select().from(signIns).where(current), db.select().from(tokens).where(inArray(tokens.hash, tokenHash))];
}
