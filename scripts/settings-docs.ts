// .env.example and the tables of docs/settings.md, from the declarations. A test fails if either is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import { groups } from '../lib/server/config/declarations.ts';

const MARKER = '<!-- `npm run docs:settings` writes everything below. -->';

const comment = (text: string) => text.replace(/(.{1,100})(?: |$)/g, '# $1\n');

export function envExample(): string {
  const sections = Object.entries(groups).map(([title, declarations]) => {
    const entries = Object.entries(declarations).map(
      ([name, { help, default: value = '' }]) =>
        `${comment(help)}${name === 'JWT_SECRET' ? '' : '#'}${name}=${value}\n`,
    );
    return [`# ----- ${title} -----\n`, ...entries].join('\n');
  });
  const head =
    '# Copy this file to .env, and set JWT_SECRET. The other lines show their defaults. See docs/settings.md.\n';
  return [head, ...sections].join('\n');
}

export function settingsPage(current: string): Promise<string> {
  const tables = Object.entries(groups).flatMap(([title, declarations]) => [
    `\n## ${title}\n\n| Setting | Default | Meaning |\n|---|---|---|`,
    ...Object.entries(declarations).map(
      ([name, { help, default: value }]) =>
        `| \`${name}\` | ${value ? `\`${value}\`` : ''} | ${help.replaceAll('*', '\\*')} |`,
    ),
  ]);
  return format([current.split(MARKER)[0] + MARKER, ...tables].join('\n'), { parser: 'markdown' });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync('.env.example', envExample());
  writeFileSync('docs/settings.md', await settingsPage(readFileSync('docs/settings.md', 'utf8')));
}
