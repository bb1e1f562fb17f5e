import { hasText, label } from './language.js';

/** Says what went wrong: in the reader's language where we know the cause, else in the sidecar's words. */
export function showFault(node, { code, message }) {
  return label(node, hasText(`fault.${code}`) ? `fault.${code}` : 'fault', { message });
}
