import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Browsers that are signed in. Each is only as good as the token that it signed in with. */
export const signIns = sqliteTable(
  "sign_ins",
  {
    /** SHA-256 of the cookie. */
    hash: text().primaryKey(),
    token_hash: text().notNull(),
    expires_at: integer().notNull(),
  },
  (t) => [index("sign_ins_by_expiry").on(t.expires_at)],
);

export type SignIn = typeof signIns.$inferSelect;

/** OAuth access tokens that were revoked. The provider only deletes them from KV, which few requests read. */
export const revokedAccess = sqliteTable("revoked_access", {
  id: text().primaryKey(),
  expires_at: integer().notNull(),
});
