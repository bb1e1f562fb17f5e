import { renderToString } from 'preact-render-to-string';
import type { PageConfig } from './config.ts';

/** The HTML that the server sends. It has no content: the script draws the page, in place of the notice. */
export function shell(config: PageConfig): string {
  const files = `${config.root}page/`;
  const page = (
    <html lang="en" data-config={JSON.stringify(config)}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>AI Regulations</title>
        <link rel="icon" href={`${files}icon.svg`} />
        <link rel="stylesheet" href={`${files}style.css`} />
        <script type="module" src={`${files}main.js`} />
      </head>
      <body>
        <div id="not-started" class="notice">
          <p lang="zh-CN">
            页面脚本未能运行。请启用 JavaScript；如已启用，请管理员将本页地址加入 MCP_ALLOWED_ORIGINS。
          </p>
          <p>
            This page's scripts did not run. Turn JavaScript on. If it is on, ask the operator to add this
            page's origin to MCP_ALLOWED_ORIGINS.
          </p>
        </div>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
