// Who may list and open which records.
import { type Caller, hasAllowedRole } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { Owner } from './record-id.ts';

export type Roles = Pick<Settings, 'ALLOWED_ROLES' | 'RECORDS_READER_ROLES' | 'RECORDS_AUDITOR_ROLES'>;

/** An auditor may list, search and open everyone's records. */
export function isAuditor({ role = '' }: Caller, { RECORDS_AUDITOR_ROLES = [] }: Roles): boolean {
  return RECORDS_AUDITOR_ROLES.includes(role.toLowerCase());
}

/** A reader may open any record whose link they have. */
export function isReader(caller: Caller, roles: Roles): boolean {
  const { RECORDS_READER_ROLES = [] } = roles;
  return RECORDS_READER_ROLES.includes(caller.role?.toLowerCase() ?? '') || isAuditor(caller, roles);
}

/** Neither needs to be allowed to ask. */
export function isAdmitted(caller: Caller, roles: Roles): boolean {
  return hasAllowedRole(caller, roles.ALLOWED_ROLES) || isReader(caller, roles);
}

/**
 * For a record in the caller's own folder, whose name is only a short hash. One that was filed under their username
 * is there only if the operator copied it there, to give it back.
 */
export function isOwn({ user, issuer }: Owner, caller: Caller): boolean {
  return issuer === caller.issuer && (user === caller.user || user === caller.username);
}
