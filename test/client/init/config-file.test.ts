import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { parse } from 'jsonc-parser';
import { addToConfig } from '../../../lib/client/init/config-file.ts';
import { bridgeEntry } from '../../../lib/contract/client-entry.ts';
import { CommandFailure, UsageError } from '../../../lib/errors.ts';
import { scratchFolder } from './scratch.ts';

const entryFor = (host: string) =>
  bridgeEntry('claude-desktop', new URL(`http://${host}/mcp/`), {
    node: 'C:\\Program Files\\nodejs\\node.exe',
    file: 'C:\\Users\\李明\\ai-regulations-mcp.mjs',
    env: {},
  });
const entry = entryFor('regs.example');

const SAMPLE = `{
    "theme": "法规",
    "limit": 12345678901234567890,
    "mcpServers": {
        "files": { "command": "npx", "args": ["-y", "D:\\\\docs"] }
    }
}
`;
const COMMENTED = `// top\n${SAMPLE.replace('] }', '] } // mine\n        /* "old": {} */')}// end`;
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const crlf = (text: string) => text.replaceAll('\n', '\r\n');

const SAVED: [how: string, text: string, bytes?: Buffer][] = [
  ['as plain UTF-8', SAMPLE],
  ['with a byte order mark', SAMPLE, Buffer.from(`\ufeff${SAMPLE}`)],
  ['with CRLF', crlf(SAMPLE)],
  ['by PowerShell, as UTF-16 with CRLF', crlf(SAMPLE), utf16(`\ufeff${crlf(SAMPLE)}`)],
  ['as big-endian UTF-16', SAMPLE, utf16(`\ufeff${SAMPLE}`).swap16()],
  ['as UTF-16 with no mark', SAMPLE, utf16(SAMPLE)],
  ['as GBK', SAMPLE, Buffer.from(SAMPLE.replace('法规', '\xb7\xa8\xb9\xe6'), 'latin1')],
  ['with comments', COMMENTED],
  ['with trailing commas', SAMPLE.replace('] }\n    }', '], },\n    },')],
  ['with tabs', SAMPLE.replaceAll('    ', '\t')],
];

describe("adding our entry to a client's config file", () => {
  const folder = scratchFolder();
  const onPosix = process.platform === 'win32' ? it.skip : it;

  for (const [how, text, bytes = Buffer.from(text)] of SAVED) {
    it(`loses nothing from a file saved ${how}, and changes nothing the second time`, () => {
      const path = folder.write('config.json', bytes);
      addToConfig(path, entry);

      const written = fs.readFileSync(path, 'utf8');
      assert.deepEqual(parse(written).mcpServers['ai-regulations'], entry.server);
      const withoutOurs = written.replace(/\s*"ai-regulations": \{[^}]*\},?/, '');
      assert.equal(withoutOurs, text);
      assert.equal(/(?<!\r)\n/.test(written), !text.includes('\r\n'));
      assert.deepEqual(fs.readFileSync(`${path}.bak`), bytes);

      assert.equal(addToConfig(path, entry).changed, false);
      assert.equal(fs.readFileSync(path, 'utf8'), written);
      assert.deepEqual(fs.readdirSync(folder.path()).sort(), ['config.json', 'config.json.bak']);
    });
  }

  for (const [what, content] of Object.entries({
    nothing: '',
    'blank lines': ' \r\n\r\n',
    'only a UTF-16 mark': utf16('\ufeff'),
    'an empty object': '{}',
    'a null section': '{"mcpServers": null}',
  })) {
    it(`fills a file that holds ${what}`, () => {
      const path = folder.write('config.json', content);
      addToConfig(path, entry);
      assert.deepEqual(JSON.parse(fs.readFileSync(path, 'utf8')), {
        mcpServers: { 'ai-regulations': entry.server },
      });
    });
  }

  it('keeps the comment of a file that holds nothing else', () => {
    const { text } = addToConfig(folder.write('config.json', '// later'), entry);
    assert.deepEqual([text.includes('// later'), Object.keys(parse(text))], [true, ['mcpServers']]);
  });

  it('makes a missing file and its folders, with no backup', () => {
    addToConfig(folder.path('a', 'b', 'config.json'), entry);
    assert.deepEqual(fs.readdirSync(folder.path('a', 'b')), ['config.json']);
  });

  it('removes a byte order mark that an editor added after the entry was written', () => {
    const { text } = addToConfig(folder.path('first.json'), entry);
    const path = folder.write('config.json', `\ufeff${text}`);
    assert.equal(addToConfig(path, entry).converted, true);
    assert.equal(fs.readFileSync(path, 'utf8'), text);
  });

  const REFUSED: [content: string | Uint8Array, cause: RegExp][] = [
    ['{\r\n  "a": "sk-secret"\r\n  "b": 2\r\n}', /line 3, column 3, a comma is missing/],
    ['{"a": "C:\\Users\\sk-secret"}', /backslash stands alone/],
    ['{“a”: 1}', /straight double quotes/],
    ['{"a": 1，"b": 2}', /full-width punctuation/],
    ['{\u3000"a": 1}', /full-width or non-breaking space/],
    ['{"a": {}', /closing } is missing/],
    ['{}\n{}', /line 2, column 1, more text follows/],
    ['{"a": sk-secret}', /not JSON/],
    ['{"mcpServers": {},\n"mcpServers": {}}', /line 2, column 1, a name stands for the second time/],
    ['[]', /must hold one object/],
    ['{"mcpServers": []}', /"mcpServers" must be an object/],
    [Buffer.from('{"a": "Müller"}', 'latin1'), /Save it as UTF-8/],
    [Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff]), /Save it as UTF-8/],
  ];
  for (const [content, cause] of REFUSED) {
    it(`refuses ${JSON.stringify(content.toString())}, names the cause and touches nothing`, () => {
      const path = folder.write('config.json', content);
      assert.throws(
        () => addToConfig(path, entry),
        (error) =>
          error instanceof UsageError && cause.test(error.message) && !/sk-secret/.test(error.message),
      );
      assert.deepEqual(fs.readFileSync(path), Buffer.from(content));
      assert.deepEqual(fs.readdirSync(folder.path()), ['config.json']);
    });
  }

  it('refuses a folder', () => {
    assert.throws(() => addToConfig(folder.path(), entry), /is not a file/);
  });

  it('says what to do when the file cannot be written', () => {
    folder.write('plain', '');
    assert.throws(
      () => addToConfig(folder.path('plain', 'config.json'), entry),
      (error) => error instanceof CommandFailure && /was not changed.*--print/.test(error.message),
    );
  });

  it('leaves a read-only file alone', function () {
    if (process.getuid?.() === 0) this.skip();
    const path = folder.write('config.json', SAMPLE);
    fs.chmodSync(path, 0o444);
    assert.throws(() => addToConfig(path, entry), CommandFailure);
    assert.deepEqual(fs.readdirSync(folder.path()), ['config.json']);
  });

  it('never overwrites an earlier backup', () => {
    const path = folder.write('config.json', SAMPLE);
    const first = addToConfig(path, entry);
    assert.equal(addToConfig(path, entryFor('moved.example')).backup, `${path}.2.bak`);
    assert.equal(fs.readFileSync(`${path}.bak`, 'utf8'), SAMPLE);
    assert.equal(fs.readFileSync(`${path}.2.bak`, 'utf8'), first.text);
  });

  onPosix("gives the new file and the backup the old file's mode", () => {
    const path = folder.write('config.json', SAMPLE);
    fs.chmodSync(path, 0o640);
    addToConfig(path, entry);
    assert.equal(fs.statSync(path).mode & 0o777, 0o640);
    assert.equal(fs.statSync(`${path}.bak`).mode & 0o777, 0o640);
  });

  onPosix('writes through a link, also one whose file does not exist yet', () => {
    folder.write('dotfiles/old.json', SAMPLE);
    for (const name of ['old.json', 'new.json']) {
      fs.symlinkSync(`dotfiles/${name}`, folder.path(name));
      const { text } = addToConfig(folder.path(name), entry);
      assert.ok(fs.lstatSync(folder.path(name)).isSymbolicLink());
      assert.equal(fs.readFileSync(folder.path('dotfiles', name), 'utf8'), text);
    }
  });
});
