import type { SQL } from "drizzle-orm";
import { lte } from "drizzle-orm";
import { revokedAccess, signIns } from "../schema/sign-ins.ts";
import { tokens } from "../schema/tokens.ts";
import { db } from "../sql/builder.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";

/** The keys of the errors that say why a credential is no longer good. */
export type Lapse = "token_revoked" | "sign_in_ended" | "access_token_expired";

/**
 * What a request's credential rests on, all of which can be revoked. The request's own batches check it, so that costs
 * no round trip, and a revocation holds from the next call on.
 */
export interface Pass {
  /** The named token behind the credential. The owner token is not in the database. */
  tokenId?: string;
  /** The hash of a browser's cookie. */
  signIn?: string;
  /** The OAuth provider's id for an access token. */
  accessToken?: string;
  /** What a batch has found. It is unset until one has run. */
  verdict?: "good" | Lapse;
}

/** An expression that gives a pass's `Lapse`, or null. */
export function lapseOf({ tokenId, signIn, accessToken }: Pass = {}): SQL {
  const cases = [
    tokenId &&
      sql`when not exists (select 1 from tokens where ${tokens.id} = ${tokenId} and ${tokens.revoked_at} is null)
        then 'token_revoked'`,
    signIn && sql`when not exists (select 1 from sign_ins where ${signIns.hash} = ${signIn}) then 'sign_in_ended'`,
    accessToken &&
      sql`when exists (select 1 from revoked_access where ${revokedAccess.id} = ${accessToken})
        then 'access_token_expired'`,
  ].filter((one) => typeof one === "object");
  return cases.length > 0 ? sql`case ${sql.join(cases, sql` `)} end` : sql`null`;
}

/** Also forgets the revoked tokens that have run out by themselves. */
export function revokeAccessToken(id: string, now: number, expires_at: number): Statement[] {
  return [
    db.delete(revokedAccess).where(lte(revokedAccess.expires_at, now)),
    db.insert(revokedAccess).values({ id, expires_at }).onConflictDoNothing(),
  ];
}
