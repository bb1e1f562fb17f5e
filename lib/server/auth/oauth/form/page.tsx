import type { JSX } from 'preact';
import { shorten } from '../../../../text/cut.ts';
import { oneLine } from '../../../../text/printable.ts';
import type { Language } from '../../../../view/language.ts';
import { isLoopbackHttp } from '../../../config/kinds.ts';
import type { Refusal } from '../../../http/refusal.ts';
import type { Asker } from '../authorization-request.ts';
import { MAX_NAME_CHARS } from '../client-id.ts';
import { TEXTS, type Texts } from './texts.ts';

export interface Form {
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
        <header>
          <p>AI Regulations</p>
          <a href={`?${translated.toString()}`} lang={other} hreflang={other}>
            {t.otherLanguage}
          </a>
        </header>
        <main>
          <h1>{title}</h1>
          {form && <Request t={t} asker={form.asker} />}
          {refusal && <Failure t={t} refusal={refusal} requestId={requestId} canRetry={form !== undefined} />}
          {form && (
            <Fields t={t} form={form} action={`?${query.toString()}`} failed={refusal !== undefined} />
          )}
        </main>
      </body>
    </html>
  );
}

function Request({ t, asker }: { t: Texts; asker: Asker }): JSX.Element {
  const url = new URL(asker.redirectUri);
  const place = url.protocol === 'https:' ? url.host : `${url.protocol}//${url.host}`;
  return (
    <>
      <p class="soft">{t.intro}</p>
      <section>
        <dl>
          <dt>{t.asking}</dt>
          <dd>
            {/* Cleaned again, since anyone can write a client id. */}
            <bdi>{shorten(oneLine(asker.name), MAX_NAME_CHARS) || t.unnamed}</bdi>
          </dd>
          <dt>{t.returnsTo}</dt>
          <dd>{isLoopbackHttp(url) ? `${t.thisComputer} (${url.host})` : place}</dd>
        </dl>
        <p class="soft">{t.caution}</p>
      </section>
    </>
  );
}

function Fields(props: { t: Texts; form: Form; action: string; failed: boolean }): JSX.Element {
  const { t, form, action, failed } = props;
  // A screen reader starts at the focus, and would pass over a failure above it.
  const field = { required: true, 'aria-describedby': failed ? 'failure' : undefined };
  return (
    <form method="post" action={action}>
      <label for="username">{t.username}</label>
      <input
        {...field}
        id="username"
        name="username"
        value={form.username}
        autocomplete="username"
        autocapitalize="none"
        spellcheck={false}
        autofocus={!form.username}
      />
      <label for="password">{t.password}</label>
      <input
        {...field}
        id="password"
        name="password"
        type="password"
        autocomplete="current-password"
        autofocus={Boolean(form.username)}
      />
      <button type="submit">{t.signIn}</button>
      <a href={form.cancelUrl}>{t.cancel}</a>
    </form>
  );
}

function Failure(props: { t: Texts; refusal: Refusal; requestId: string; canRetry: boolean }): JSX.Element {
  const { t, refusal, requestId, canRetry } = props;
  const mendable = canRetry ? adviceFor(t, refusal) : undefined;
  const badLink = refusal.code === 'invalid_redirect_uri' ? t.badRedirect : t.badRequest;
  return (
    <div id="failure" role="alert">
      <p>{mendable ?? (canRetry ? t.broken : badLink)}</p>
      {!mendable && (
        <p class="detail">
          {t.forOperator}{' '}
          <span id="detail" lang="en">{`${oneLine(refusal.message)} (request ${requestId})`}</span>
        </p>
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
    too_many_attempts: t.busy,
    busy: t.busy,
  };
  return advice[code];
}
