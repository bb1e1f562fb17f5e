import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { renderToString } from 'preact-render-to-string';
import { Evidence } from './evidence.tsx';
import { type ExportJob, exportTitle } from './export-job.ts';
import { exportTextsIn } from './export-texts.ts';
import { RecordFacts, RecordHead } from './record-head.tsx';
import { kindOf } from './shown.ts';

// Browsers hash a style after turning CRLF into LF.
const STYLE = withImports(new URL('export.css', import.meta.url)).replaceAll('\r\n', '\n');

/** The export's Content-Security-Policy: its own style, and nothing else. */
export const EXPORT_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A record as one file with no script, to print or to send. */
export function exportHtml(job: ExportJob): string {
  const { record, sha256, language, timeZone } = job;
  const texts = exportTextsIn(language);
  const body = renderToString(
    <main>
      <RecordHead record={record} language={language} timeZone={timeZone} />
      <Evidence result={record} display={record.display} language={language} still />
      <footer>
        <RecordFacts record={record} sha256={sha256} language={language} />
        <p>
          {texts.aboutHashes} {kindOf(record) === 'answer' && texts.byModel}
        </p>
      </footer>
    </main>,
  );
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${EXPORT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{exportTitle(job)}</title>)}
<style>${STYLE}</style>
</head>
<body>${body}</body>
</html>
`;
}

function withImports(sheet: URL): string {
  const imported = (_: string, path: string): string => withImports(new URL(path, sheet));
  return readFileSync(sheet, 'utf8').replace(/@import '(.+)';/g, imported);
}
