// One script draws the setup page, the list of records and a record, so that one sign-in serves them all.
import { render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Language } from '../language.ts';
import { useAsking } from './ask/use-asking.ts';
import { LanguageContext, preferredLanguage } from './language.tsx';
import { Masthead } from './masthead.tsx';
import { here, type Place, replace, usePlace } from './place.tsx';
import { RecordsPage } from './records/records-page.tsx';
import { SessionContext, useNewSession } from './session/session.ts';
import { SetupPage } from './setup-page.tsx';

function App() {
  const session = useNewSession();
  const place = usePlace();
  const [language, setLanguage] = useState(preferredLanguage);
  useLayoutEffect(() => void (document.documentElement.lang = language), [language]);

  function switchTo(other: Language) {
    replace(place, other);
    setLanguage(other);
  }

  return (
    <LanguageContext.Provider value={language}>
      <SessionContext.Provider value={session}>
        <Masthead place={place} onLanguage={switchTo} />
        <Pages key={session.visit} place={place} />
      </SessionContext.Provider>
    </LanguageContext.Provider>
  );
}

/** The question and the edit are held above the pages, so they outlast a look at the records, and a new sign-in. */
function Pages({ place }: { place: Place }) {
  const asking = useAsking();
  return place.page === 'setup' ? <SetupPage asking={asking} /> : <RecordsPage place={place} />;
}

// A browser fetches the icon again at each new address, and would read a relative link from there.
for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel=icon]'))
  link.setAttribute('href', link.href);
// Takes from the address what a mail or a chat added to it.
replace(here());
document.body.replaceChildren();
render(<App />, document.body);
