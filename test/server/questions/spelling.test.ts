import assert from 'node:assert/strict';
import fc from 'fast-check';
import { plainSpelling } from '../../../lib/server/questions/spelling.ts';
import { seeded } from '../../support/seed.ts';

describe('the spelling by which questions are joined', () => {
  const alike = {
    'the last mark': [
      '限值是多少?',
      '限值是多少？',
      '限值是多少',
      '限值是多少。',
      '限值是多少 ？？',
      '限值是多少！',
    ],
    'the last mark after a number': ['Is it 5?', 'Is it 5', 'Is it 5.', 'Is it 5 ?'],
    'the number and kind of spaces': ['a b 1 5', 'a  b  1  5', 'a\u3000b\u00a01 5'],
    'full-width forms': ['M1类(含)5%', 'Ｍ１类（含）５％'],
    'spaces beside a mark': ['召回，多久：几天', '召回, 多久: 几天', '召回,多久:几天'],
    'the comma of a list': ['第1，2条', '第1, 2条'],
    'spaces between scripts': ['GB 7258 第 5 条', 'GB 7258第5条'],
    'the shape of quotes': ['“缺陷” isn’t', '"缺陷" isn\'t'],
    'line ends': ['a\r\nb', 'a\nb'],
    'composed letters': ['Citro\u00ebn', 'Citroe\u0308n'],
  };
  for (const [what, spellings] of Object.entries(alike)) {
    it(`ignores ${what}`, () => assert.equal(new Set(spellings.map(plainSpelling)).size, 1));
  }

  const different = [
    ['10²', '102'],
    ['m³', 'm3'],
    ['①2', '12'],
    ['1½', '11/2'],
    ['1 5', '15', '1.5', '1,5', '1. 5', '1、5'],
    ['1，500', '1,500', '1 ,500'],
    ['三 十', '三十'],
    ['5万 5千', '5万5千'],
    ['不 合格', '不合格'],
    ['5 mW', '5 MW'],
    ['5 m s', '5 ms'],
    ['5!', '5', '5%', "5'", '5"', '5+'],
    ['-5', '5', '.5'],
    ['≤5', '<5', '≥5'],
    ['a\t\tb', 'a\tb', 'a\nb', 'a b'],
    ['可以? 不可以', '可以不可以'],
  ];
  for (const spellings of different) {
    it(`tells apart ${JSON.stringify(spellings)}`, () =>
      assert.equal(new Set(spellings.map(plainSpelling)).size, spellings.length));
  }

  it('never changes, joins or parts a number or a word', () => {
    const unit = fc.constantFrom(...Array.from('105²aM  ,，.。?!(:-条'));
    const tokens = (text) => text.match(/\d+(?:[.,]\d+)*|[a-z]+|[²条-]/gi);
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 20 }), (text) =>
        assert.deepEqual(tokens(plainSpelling(text)), tokens(text)),
      ),
      seeded(2000),
    );
  });
});
