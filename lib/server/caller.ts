/** A token as it was presented, with the times that tell a renewed one from the one before. */
export interface Credential {
  token: string;
  issuedAt: number;
  expiresAt: number;
}

/** Who is asking. Callers share nothing: every kept value and every limit is keyed by `id` or `grant`. */
export interface Caller {
  /** A hash of issuer, role and user, so it outlives a token and is safe in a store's keys. */
  id: string;
  /**
   * `id`, narrowed by the token's other claims, such as a scope. Only within one grant may a token stand in for
   * another, or an answer be shared. It equals `id` if the token has only a user, a name and a role.
   */
  grant: string;
  user: string;
  /** The token's `username` claim, for people to read. It never decides access. */
  username?: string;
  /** False while auth is off, and for a token that names nobody: `id` then lasts only as long as that address or token. */
  named: boolean;
  role?: string;
  issuer?: string;
  /** Absent only while auth is off. */
  credential?: Credential;
}

/** Whether ALLOWED_ROLES, which is parsed to lower case, admits this caller. Unset or empty, it admits everyone. */
export function hasAllowedRole({ role = '' }: Caller, allowedRoles: string[] = []): boolean {
  return allowedRoles.length === 0 || allowedRoles.includes(role.toLowerCase());
}
