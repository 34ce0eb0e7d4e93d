import { DeskError } from "../errors/desk-error.ts";

export const scopes = ["read", "write", "reply", "admin"] as const;
export type Scope = (typeof scopes)[number];

/** What an assistant is told to ask for. Whoever consents must tick any more by hand. */
export const assistantScopes = ["read", "write"] as const;

export interface Caller {
  /** Never shared or reused: it owns sessions and idempotency keys. */
  id: string;
  /** What the change log shows. */
  name: string;
  scopes: readonly Scope[];
  /** Which owner token was shown. The owner keeps one id when that token is changed. */
  credential?: string;
}

/** What a caller's streams and jobs rest on, and end with. */
export function credentialOf(caller: Caller): string {
  return caller.credential ?? caller.id;
}

export const owner: Caller = { id: "owner", name: "owner", scopes: ["admin"] };

/** Whoever reads a public demo. */
export const anonymous: Caller = { id: "anonymous", name: "anonymous", scopes: ["read"] };

export function may(caller: Caller, scope: Scope): boolean {
  return caller.scopes.includes(scope) || caller.scopes.includes("admin");
}

export function requireScope(caller: Caller, scope: Scope): void {
  if (!may(caller, scope)) {
    throw new DeskError("missing_scope", { scope });
  }
}

/** In characters. `deploy` refuses a shorter one, and the doctor reports it. */
export const shortestOwnerToken = 32;
