import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { languageFor } from '../../../../view/language.ts';
import type { Context } from '../../../http/context.ts';
import { startRefusal } from '../../../http/send-errors.ts';
import type { Log } from '../../../telemetry/log.ts';
import { Page, type PageProps } from './page.tsx';

export type ShowPage = (ctx: Context, content: Pick<PageProps, 'form' | 'refusal'>) => void;

const VIEW = '../../../../view';
const STYLES = [
  `${VIEW}/tokens.css`,
  `${VIEW}/page/styles/base.css`,
  `${VIEW}/page/styles/controls.css`,
  'page.css',
];

export function createShowPage(log: Log): ShowPage {
  const style = STYLES.map((path) => readFileSync(new URL(path, import.meta.url), 'utf8'))
    .join('')
    // A browser hashes the text after it has changed the line ends.
    .replaceAll('\r\n', '\n');
  const headers = {
    // No form-action: Chromium applies it to the redirect that follows the post, and would block that in silence.
    'Content-Security-Policy': `default-src 'none'; style-src 'sha256-${hash('sha256', style, 'base64')}'; img-src data:; base-uri 'none'; frame-ancestors 'none'`,
    'X-Content-Type-Options': 'nosniff',
    // Under no-referrer the post would have `Origin: null`, which our own guard refuses.
    'Referrer-Policy': 'same-origin',
  };

  return (ctx, content) => {
    const query = new URLSearchParams(ctx.querystring);
    const asked = query.get('ui_locales')?.split(' ') ?? [];
    const language = languageFor(...asked, ...ctx.acceptsLanguages());
    const { requestId } = ctx.state;
    const page = h(Page, { ...content, language, style, query, requestId });
    if (content.refusal) startRefusal(ctx, content.refusal, log);
    ctx.set(headers);
    ctx.type = 'html';
    ctx.body = `<!doctype html>${renderToString(page)}`;
  };
}
