import type { Language } from '../language.ts';
import { Text, textsIn, useLanguage } from './language.tsx';
import { Link, type Place } from './place.tsx';
import { Account } from './session/account.tsx';
import { address, config } from './site.ts';

export function Masthead({ place, onLanguage }: { place: Place; onLanguage: (language: Language) => void }) {
  const other = useLanguage() === 'en' ? 'zh-CN' : 'en';
  const atSetup = place.page === 'setup';
  return (
    <header class="masthead">
      <p class="brand">
        <img src={address('page/icon.svg')} alt="" width="28" height="28" />
        AI Regulations
      </p>
      {config.setup && config.records && (
        <nav>
          <Link to={{ page: 'setup' }} aria-current={atSetup ? 'page' : undefined}>
            <Text name="setupTitle" />
          </Link>
          <Link to={{ page: 'list', filters: {} }} aria-current={atSetup ? undefined : 'page'}>
            <Text name="recordsTitle" />
          </Link>
        </nav>
      )}
      <Account />
      <button type="button" class="quiet" lang={other} onClick={() => onLanguage(other)}>
        {textsIn(other).languageName}
      </button>
    </header>
  );
}
