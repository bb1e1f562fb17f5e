import { failureText } from '../texts/failures.ts';
import { Text, useLanguage } from './language.tsx';
import type { Fault } from './request.ts';
import { en, type TextName } from './texts-en.ts';

/** What the user was doing. One outcome can call for different advice in each. */
type Activity = 'signIn' | 'ask' | 'check' | 'records' | 'again' | 'download';

interface Props {
  fault: Fault | undefined;
  during: Activity;
  onRetry?: () => void;
}

const isTextName = (name: string): name is TextName => Object.hasOwn(en, name);

/** Says what went wrong, with the request id that an administrator will ask for. */
export function FaultNote({ fault, during, onRetry }: Props) {
  const language = useLanguage();
  if (!fault) return null;
  const { outcome, requestId, retryAfterS } = fault;
  const name = [`fault.${during}.${outcome}`, `fault.${outcome}`, `fault.${during}`].find(isTextName);
  return (
    <p class="fault" role="alert">
      {name ? <Text name={name} /> : failureText(outcome, language)}{' '}
      {retryAfterS > 0 && (
        <>
          <Text name="wait" values={{ minutes: Math.ceil(retryAfterS / 60) }} />{' '}
        </>
      )}
      {requestId && outcome !== 'invalid_credentials' && (
        <small>
          <Text name="requestId" values={{ id: requestId }} />
        </small>
      )}
      {onRetry && (
        <button type="button" class="quiet" onClick={onRetry}>
          <Text name="tryAgain" />
        </button>
      )}
    </p>
  );
}
