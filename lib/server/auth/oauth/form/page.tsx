import type { JSX } from 'preact';
import { oneLine } from '../../../../text/printable.ts';
import type { Language } from '../../../../view/language.ts';
import { isLoopbackHttp } from '../../../config/kinds.ts';
import type { Refusal } from '../../../http/refusal.ts';
import type { Asker } from '../authorization-request.ts';
import { TEXTS, type Texts } from './texts.ts';

interface Form {
  asker: Asker;
  cancelUrl: string;
  /** As it was typed before a failure. */
  username: string;
}

export interface PageProps {
  language: Language;
  style: string;
  query: URLSearchParams;
  requestId: string;
  /** Absent if the request cannot be answered at all. */
  form?: Form;
  refusal?: Refusal;
}

export function Page({ language, style, query, requestId, form, refusal }: PageProps): JSX.Element {
  const t = TEXTS[language];
  const title = form ? t.signIn : t.cannot;
  const other = language === 'en' ? 'zh-CN' : 'en';
  const translated = new URLSearchParams(query);
  translated.set('ui_locales', other);
  const failure = refusal && (
    <Failure t={t} refusal={refusal} requestId={requestId} canRetry={form !== undefined} />
  );

  return (
    <html lang={language}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · AI Regulations`}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <header class="masthead">
          <p class="brand">AI Regulations</p>
          <a class="quiet" href={`?${translated.toString()}`} lang={other} hreflang={other}>
            {t.otherLanguage}
          </a>
        </header>
        <main class="gate">
          <div class="intro">
            <h1>{title}</h1>
            {form && <p>{t.intro}</p>}
          </div>
          {form ? (
            <form class="sign-in" method="post" action={`?${query.toString()}`}>
              <Request t={t} asker={form.asker} />
              {failure}
              <Fields t={t} username={form.username} failed={refusal !== undefined} />
              <a class="quiet cancel" href={form.cancelUrl}>
                {t.cancel}
              </a>
            </form>
          ) : (
            failure
          )}
        </main>
      </body>
    </html>
  );
}

function Request({ t, asker }: { t: Texts; asker: Asker }): JSX.Element {
  const url = new URL(asker.redirectUri);
  return (
    <section>
      <dl>
        <dt>{t.asking}</dt>
        <dd>
          <bdi>{asker.name || t.unnamed}</bdi>
        </dd>
        <dt>{t.returnsTo}</dt>
        <dd>{isLoopbackHttp(url) ? `${t.thisComputer} (${url.host})` : asker.place}</dd>
      </dl>
      <p class="hint">{t.caution}</p>
    </section>
  );
}

function Fields({ t, username, failed }: { t: Texts; username: string; failed: boolean }): JSX.Element {
  // A screen reader starts at the focus, and would pass over a failure above it.
  const field = { required: true, 'aria-describedby': failed ? 'failure' : undefined };
  return (
    <fieldset class="fields">
      <label>
        <span>{t.username}</span>
        <input
          {...field}
          id="username"
          name="username"
          value={username}
          autocomplete="username"
          autocapitalize="none"
          spellcheck={false}
          autofocus={!username}
        />
      </label>
      <label>
        <span>{t.password}</span>
        <input
          {...field}
          id="password"
          name="password"
          type="password"
          autocomplete="current-password"
          autofocus={Boolean(username)}
        />
      </label>
      <button class="button" type="submit">
        {t.signIn}
      </button>
    </fieldset>
  );
}

function Failure(props: { t: Texts; refusal: Refusal; requestId: string; canRetry: boolean }): JSX.Element {
  const { t, refusal, requestId, canRetry } = props;
  const mendable = canRetry ? adviceFor(t, refusal) : undefined;
  const badLink = refusal.code === 'invalid_redirect_uri' ? t.badRedirect : t.badRequest;
  return (
    <div id="failure" class="fault" role="alert">
      <p>{mendable ?? (canRetry ? t.broken : badLink)}</p>
      {(!mendable || refusal.detail) && (
        <small>
          {t.forOperator}{' '}
          <span id="detail" lang="en">{`${oneLine(refusal.message)} (request ${requestId})`}</span>
        </small>
      )}
    </div>
  );
}

/** For the failures that a user can mend alone. */
function adviceFor(t: Texts, { code, retryAfterS }: Refusal): string | undefined {
  if (retryAfterS) return t.wait(Math.ceil(retryAfterS / 60));
  const advice: Record<string, string> = {
    invalid_credentials: t.wrongPassword,
    invalid_request: t.incomplete,
    account_refused: t.accountRefused,
    backend_timeout: t.timeout,
    too_many_attempts: t.busy,
    busy: t.busy,
  };
  return advice[code];
}
