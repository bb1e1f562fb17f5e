import assert from 'node:assert/strict';
import { decodeFile } from '../../lib/text/decode.ts';

describe('decodeFile', () => {
  const text = 'K=国六\r\n';
  const utf16 = (content) => Buffer.from(content, 'utf16le');
  const saved = [
    ['utf-8', false, Buffer.from(text)],
    ['utf-8', true, Buffer.from(`\ufeff${text}`)],
    ['utf-16le', true, utf16(`\ufeff${text}`)],
    ['utf-16le', false, utf16(text)],
    ['utf-16be', true, utf16(`\ufeff${text}`).swap16()],
    ['utf-16be', false, utf16(text).swap16()],
    ['gb18030', false, Buffer.from('4b3db9fac1f90d0a', 'hex')],
    ['gb18030', true, Buffer.from('843195334b3db9fac1f90d0a', 'hex')],
  ] as const;

  for (const [encoding, bom, bytes] of saved) {
    it(`reads ${encoding} ${bom ? 'with' : 'without'} a byte order mark`, () => {
      assert.equal(decodeFile(bytes)?.text, text);
    });
  }

  const gbk = (ascii, hex) => Buffer.concat([Buffer.from(ascii), Buffer.from(hex, 'hex')]);
  const long = 'K=v\n'.repeat(100_000);
  for (const [what, bytes, expected] of [
    ['one Chinese character in GBK', gbk('', 'b9fa'), '国'],
    ['GBK that repeats one word', gbk('', 'b9fac1f9'.repeat(8)), '国六'.repeat(8)],
    ['a character that only GB18030 has', gbk('K=', '9534b235'), 'K=𠮷'],
    ['GBK after a long run of ASCII', gbk(long, 'b9fac1f9'), `${long}国六`],
    ['UTF-8 after a long run of ASCII', Buffer.from(`${long}国六`), `${long}国六`],
    ['UTF-8 that holds a replacement character', Buffer.from('国\ufffd六'), '国\ufffd六'],
    ['UTF-16 of Chinese alone, by its mark', utf16('\ufeff密码'), '密码'],
    ['a secret that starts as a Windows program does', Buffer.from('MZk3Jq0Lx8'), 'MZk3Jq0Lx8'],
  ] as const) {
    it(`reads ${what}`, () => assert.ok(decodeFile(bytes)?.text === expected));
  }

  it('reads an empty file', () => {
    assert.equal(decodeFile(Buffer.alloc(0))?.text, '');
  });

  it('refuses bytes that are not text', () => {
    assert.equal(decodeFile(Buffer.from('89504e470d0a1a0a0000000d', 'hex')), undefined);
    assert.equal(decodeFile(Buffer.from('81ff81ff', 'hex')), undefined);
  });
});
