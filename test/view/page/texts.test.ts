import assert from 'node:assert/strict';
import { en } from '../../../lib/view/page/texts-en.ts';
import { zh } from '../../../lib/view/page/texts-zh.ts';

describe("the pages' texts", () => {
  it('are the same in both languages, down to their blanks and code', () => {
    const shape = (texts: Record<string, string>) =>
      Object.entries(texts).map(([name, text]) => [name, text.match(/\{\w+\}|`[^`]*`/g)?.sort()]);
    assert.deepEqual(shape(zh), shape(en));
  });

  it('leave no Chinese text in English', () => {
    assert.deepEqual(
      Object.values(zh).filter((text) => !/\p{Script=Han}/u.test(text)),
      [],
    );
  });
});
