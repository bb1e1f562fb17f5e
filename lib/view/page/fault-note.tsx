import { failureText } from '../texts/failures.ts';
import { Text, useLanguage } from './language.tsx';
import type { Fault } from './request.ts';
import { en, type TextName } from './texts-en.ts';

/** What the user was doing. One outcome can call for different advice in each. */
type Activity = 'signIn' | 'ask' | 'check' | 'records';

const isTextName = (name: string): name is TextName => Object.hasOwn(en, name);

/** Says what went wrong, with the request id that an administrator will ask for. */
export function FaultNote({ fault, during }: { fault: Fault | undefined; during: Activity }) {
  const language = useLanguage();
  if (!fault) return null;
  const { outcome, requestId, retryAfterS } = fault;
  const name = [`fault.${during}.${outcome}`, `fault.${outcome}`].find(isTextName);
  const minutes = Math.max(1, Math.ceil(retryAfterS / 60));
  return (
    <p class="fault" role="alert">
      {name ? <Text name={name} values={{ minutes }} /> : failureText(outcome, language)}{' '}
      {requestId && outcome !== 'invalid_credentials' && (
        <small>
          <Text name="requestId" values={{ id: requestId }} />
        </small>
      )}
    </p>
  );
}
