import { wholeValue } from './chinese-numerals.ts';
import { anyNumber, type Figure, type Reader } from './figure.ts';
import { romanValue } from './roman-numerals.ts';
import { matchAt, sticky } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const NUMBER = '[一二三四五六七1-7Ⅰ-Ⅶ]|VI{0,2}|IV|I{1,3}';

// 我国六个省, 全国一体化 and 美国三包 name countries.
const CHINA = '(?<![我全中美德英法韩各外本该两跨])国|中国(?=第)|China|CHINA|National|CN';
// "Under Euro 6 a car must…"
const ARTICLE = '(?<!VI) [aA] [a-z]';
const STAGE = sticky(
  String.raw`(?:(${CHINA})|欧|Euro|EURO)[ -]{0,5}(?:第(?=.阶段))?(${NUMBER})(?![\d十百千万个包方大]|[.,]\d)` +
    String.raw`(?:(?:阶段)?(?!${ARTICLE})[ -]?\(?([a-eA-E])(?![A-Za-z])(?:(?<=\(.)\))?(?:-(TEMP|temp))?|(?![A-Za-z]))`,
);
const SUBSTAGE = sticky(String.raw`([1-7])([a-e])(?![A-Za-z\d])`);

export const stages: Reader = {
  firsts: '1234567国中欧',
  words: 'China|Euro|National|CN',
  read: readStage,
};

/** An emission stage: 国六b, 国Ⅵ, "China 6b", 欧五, "Euro 6d-TEMP". */
function readStage(text: string, at: number): Figure | undefined {
  const match = matchAt(STAGE, text, at);
  if (!match) return readSubstage(text, at);
  const [{ length }, china, numeral = '', suffix, temporary] = match;
  const letter = suffix?.toLowerCase();
  if (!letter && readUnitAfter(text, at + length)) return undefined;

  const number = romanValue(numeral) ?? wholeValue(numeral);
  const stage = `stage ${china ? 'China' : 'Euro'} ${number}`;
  const figure = {
    start: at,
    end: at + length,
    kind: 'stage',
    states: [stage, anyNumber(number)],
    needs: [[stage]],
  };
  if (letter) {
    const substage = `substage ${number}${letter}`;
    const fact = `${stage}${letter}${temporary ? '-temp' : ''}`;
    figure.states.push(fact, stage + letter, substage);
    figure.needs = temporary ? [[fact]] : [[fact], [`${substage} alone`]];
  }
  return figure;
}

/** GB 18352.6 names the stage once, and then says only 6a and 6b. */
function readSubstage(text: string, at: number): Figure | undefined {
  const match = matchAt(SUBSTAGE, text, at);
  if (!match) return undefined;
  const fact = `substage ${match[0]}`;
  return {
    start: at,
    end: at + 2,
    kind: 'stage',
    states: [fact, `${fact} alone`, anyNumber(Number(match[1]))],
    needs: [[fact]],
  };
}
