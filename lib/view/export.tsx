import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { AnswerRecord } from '../contract/record.ts';
import { Comparison } from './comparison.tsx';
import { Evidence } from './evidence.tsx';
import type { Language } from './language.ts';
import { RecordHead } from './record-head.tsx';
import { useScene } from './scene.ts';
import { textsIn } from './texts/texts.ts';

// Browsers hash a style after turning CRLF into LF.
const STYLE = withImports(new URL('export.css', import.meta.url)).replaceAll('\r\n', '\n');

/** The export's Content-Security-Policy: its own style, and nothing else. */
export const EXPORT_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A record as one file with no script, to print or to send. `sha256` is that of the stored bytes. */
export function exportHtml(record: AnswerRecord, sha256: string, language: Language): string {
  const texts = textsIn(language);
  const body = renderToString(
    <main>
      <RecordHead record={record} sha256={sha256} language={language} />
      <Evidence result={record} display={record.display} language={language} still>
        <OtherStatements />
      </Evidence>
      <footer>{texts.aboutHashes}</footer>
    </main>,
  );
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${EXPORT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{`${texts.record} ${record.id}`}</title>)}
<style>${STYLE}</style>
</head>
<body>${body}</body>
</html>
`;
}

/** Paper has nothing to choose, so each statement is printed beside its sentence. Those that differ stand on top. */
function OtherStatements(): VNode | null {
  const { display, texts } = useScene();
  const others = display.statements.flatMap((statement, index) =>
    statement.verdict === 'differs' ? [] : [<Comparison statement={statement} index={index} />],
  );
  if (others.length === 0) return null;
  return (
    <section>
      <h3>{texts.otherStatements}</h3>
      <ul class="ev-comparisons">{others}</ul>
    </section>
  );
}

function withImports(sheet: URL): string {
  const imported = (_: string, path: string): string => withImports(new URL(path, sheet));
  return readFileSync(sheet, 'utf8').replace(/@import '(.+)';/g, imported);
}
