import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseEnvFile } from '../../../lib/server/config/env-file.ts';
import { seeded } from '../../support/seed.ts';

const read = (text) => parseEnvFile(text, (name) => (name === 'OUTSIDE' ? 'out' : undefined));
const valueOf = (text) => read(text).entries.get('KEY')?.value;

describe('parseEnvFile', () => {
  const cases: [string, string, string | undefined][] = [
    ['keeps a # inside a value', 'KEY=p#ss#', 'p#ss#'],
    ['keeps a # that starts a value', 'KEY=#1', '#1'],
    ['cuts a comment after a space', 'KEY=one two\t# why', 'one two'],
    ['reads only a comment as empty', 'KEY=  # unset', ''],
    ['keeps a quoted #', `KEY='x # y' # z`, 'x # y'],
    ['gives backticks no meaning', 'KEY=`date`', '`date`'],
    ['reads escapes in double quotes', String.raw`KEY="1\n2\t\"3\"\\\q"`, '1\n2\t"3"\\\\q'],
    ['reads only two escapes in single quotes', String.raw`KEY='1\n\'\\'`, "1\\n'\\"],
    ['reads no escapes without quotes', String.raw`KEY=C:\new\table`, 'C:\\new\\table'],
    ['reads a quoted value over two CRLF lines', 'KEY="1\r\n2"\r\n', '1\n2'],
    ['fills in an earlier name, even in single quotes', "OUTSIDE=in\nKEY='<${OUTSIDE}>'", '<in>'],
    ['fills in an outside name, but not a later one', 'KEY=${OUTSIDE}${LATER}\nLATER=x', 'out'],
    ['uses a default only for an unset name', 'E=\nKEY=${E:-a}${UNSET:-b}', 'b'],
    ['leaves $NAME alone', 'KEY=$OUTSIDE$$', '$OUTSIDE$$'],
    ['takes export, spaces, a BOM and any case', '\ufeff  export  Key =  值 ', '值'],
    ['lets the last of a name win', 'key=1\nKEY=2\n # KEY=3', '2'],
    ['skips a line with a colon', 'KEY: 1', undefined],
    ['skips an unclosed quote', "KEY='1", undefined],
    ['skips text after a quote', `KEY='1'2`, undefined],
    ['goes on after a skipped line', '[section]\n=x\nnot a setting\nKEY=1', '1'],
  ];
  for (const [behaviour, text, expected] of cases) it(behaviour, () => assert.equal(valueOf(text), expected));

  it('says which lines it skipped', () => {
    assert.deepEqual(read('A=1\n\n  key：2\nB="x\ny"\n"').skipped, [
      { line: 3, name: 'KEY' },
      { line: 6, name: '' },
    ]);
  });

  it('reads back any value that is written in quotes, with either line end', () => {
    const value = fc.string({ unit: fc.constantFrom(...Array.from(`a 密𠮷#='"\\\n\t$`)) });
    fc.assert(
      fc.property(value, fc.constantFrom('"', "'"), fc.constantFrom('\n', '\r\n'), (text, quote, end) => {
        const written = text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`);
        assert.equal(valueOf(`A=1\nKEY=${quote}${written}${quote} # c\nB=2\n`.replaceAll('\n', end)), text);
      }),
      seeded(),
    );
  });

  it('gets past any line without quotes to the next', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.string(), (odd, ascii) => {
        assert.equal(valueOf(`${(odd + ascii).replace(/["']/g, '')}\nKEY=1`), '1');
      }),
      seeded(),
    );
  });
});
