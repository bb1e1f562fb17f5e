import assert from 'node:assert/strict';
import { Failure } from '../../lib/view/failure.tsx';
import { languageFor } from '../../lib/view/language.ts';
import { drawn } from './drawn.ts';

describe('a failure', () => {
  it("is worded for a person, with the sidecar's own words folded away", () => {
    const view = drawn(
      { outcome: 'unreachable', message: 'No route. (request 7f3a9c)', language: 'zh-CN' },
      Failure,
    );
    assert.match(view.one('p').text, /^无法连接法规服务/);
    assert.match(view.one('details').text, /request 7f3a9c/);
  });

  for (const outcome of [undefined, 'from_a_later_release', 'toString']) {
    it(`has a general wording for the outcome ${outcome}`, () => {
      assert.match(drawn({ outcome }, Failure).text, /^The request failed/);
    });
  }

  it('is in Chinese for any Chinese locale, and else in English', () => {
    assert.deepEqual(['zh', 'zh-TW', 'ZH_cn', 'zha', 'de', undefined].map(languageFor), [
      'zh-CN',
      'zh-CN',
      'zh-CN',
      'en',
      'en',
      'en',
    ]);
  });
});
