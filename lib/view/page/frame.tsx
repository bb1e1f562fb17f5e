import { type ComponentChildren, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { LanguageContext, preferredLanguage, textsIn } from './language.tsx';
import { SessionContext, useNewSession } from './session.ts';
import { address } from './site.ts';
import type { TextName } from './texts-en.ts';

/** Draws a page inside what both pages share: the header, the language and the sign-in. */
export function showPage(title: TextName, page: ComponentChildren): void {
  document.body.replaceChildren();
  render(<Frame title={title}>{page}</Frame>, document.body);
}

function Frame({ title, children }: { title: TextName; children: ComponentChildren }) {
  const session = useNewSession();
  const [language, setLanguage] = useState(preferredLanguage);
  const other = language === 'en' ? 'zh-CN' : 'en';

  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.title = `AI Regulations · ${textsIn(language)[title]}`;
  }, [language, title]);

  function switchLanguage() {
    // In the address, so that a reload or a shared link keeps it and nothing is stored.
    history.replaceState(null, '', `?lang=${other}`);
    setLanguage(other);
  }

  return (
    <LanguageContext.Provider value={language}>
      <header class="masthead">
        <p class="brand">
          <img src={address('page/icon.svg')} alt="" width="28" height="28" />
          AI Regulations
        </p>
        <button type="button" class="quiet" lang={other} onClick={switchLanguage}>
          {textsIn(other).languageName}
        </button>
      </header>
      <SessionContext.Provider value={session}>{children}</SessionContext.Provider>
    </LanguageContext.Provider>
  );
}
