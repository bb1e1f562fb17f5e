import assert from 'node:assert/strict';
import { saysNotInForce, statusOf } from '../../../lib/evidence/index.ts';

describe("a source's status", () => {
  it('says not in force, in either language and any spelling', () => {
    const ended = [
      '废止',
      '已廢止',
      '作废',
      '已失效',
      '部分废止',
      '已被GB 7258-2017代替',
      '被替代',
      '有效期届满，已失效',
      'Repealed',
      'SUPERSEDED_BY_2021',
      'withdrawn (2019)',
      'Replaced by R13-H',
      'no longer in force',
      'NOT_IN_FORCE',
      'noLongerValid',
      '已过期',
      'valid until 2020; expired',
      'has been revoked',
      'deprecated',
      '已停止执行',
    ];
    assert.deepEqual(
      ended.filter((status) => !saysNotInForce(status)),
      [],
    );
  });

  it('does not where it denies that, foretells it, or says it of another edition', () => {
    const standing = [
      '现行有效',
      '未废止',
      '未过期',
      'NotRepealed',
      '尚未失效',
      '未被代替',
      '即将废止',
      '代替GB 7258-2012',
      '现行（2012版已废止）',
      '已修订',
      '尚未生效',
      'not repealed',
      'NOT_SUPERSEDED',
      'has not been withdrawn',
      'unrepealed',
      'supersedes R13',
      'replaced R13',
      'to be repealed in 2030',
      'In force; R13 is repealed',
      'indexed',
      '',
    ];
    assert.deepEqual(standing.filter(saysNotInForce), []);
  });

  it('is read from one word in brackets in the title', () => {
    const titles = [
      '甲办法（试行）（已废止）',
      '[Repealed] Rules',
      '关于废止部分规章的决定',
      '甲办法（未废止）',
    ];
    assert.deepEqual(
      titles.map((doc_title) => statusOf({ doc_title, status: 'indexed' })),
      ['已废止', 'Repealed', 'indexed', 'indexed'],
    );
  });

  it('is read from a status field, the one that ends it first', () => {
    assert.equal(statusOf({ note: '已废止', section_title: 'Repealed provisions' }), undefined);
    assert.equal(statusOf({ status: 'indexed', metadata: { 时效性: '失效' } }), '失效');
    assert.equal(statusOf({ status: 1, docStatus: 'current' }), 'current');
  });
});
