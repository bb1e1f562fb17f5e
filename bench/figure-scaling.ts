import { checkAnswer } from '../lib/evidence/checks/check-answer.ts';

/** Each is repeated to fill an answer and a passage. */
const TEXTS = {
  'Chinese rule':
    '第十二条 生产者应当自确认缺陷之日起十个工作日内备案；逾期的，处5万元以上10万元以下的罚款[1]。\n',
  'US rule':
    'S4.2 The telltale must light within 20 minutes at 50 km/h (31.1 mph), from September 1, 2007 [1].\n',
  'one endless number': '9',
  'one endless Chinese numeral': '一千',
  'digits and separators': '1,1.1-1/',
  'ranges that never end': '1至',
  'unclosed marks': '[1,2,3,4,5,6,7,8,9',
  'wide marks': '[1-99]',
  'unfinished references': '第GB/T §Article (',
  'spaces and emphasis': `1${' *'.repeat(40)}`,
  'number words': 'one hundred and ',
};

// Ten times this still holds fewer figures than the check's limit, past which it stops reading.
const CHARS = 5000;
const ROUNDS = 7;

/** For each kind of text, the check's time on ten times the text over its time on the text. Linear is 10. */
export function measureFigureScaling(): { text: string; ratio: number }[] {
  const fillers: [string, (chars: number) => string][] = [
    ...Object.entries(TEXTS).map(([name, text]): [string, (chars: number) => string] => [
      name,
      (chars) => ''.padEnd(chars, text),
    ]),
    ['all figures different', differentFigures],
  ];
  return fillers.map(([text, fill]) => {
    const [short, long] = [fill(CHARS), fill(10 * CHARS)];
    let [shortBest, longBest] = [Infinity, Infinity];
    // Equal work on both sides, in turns, and the best of each: a busy machine then slows both alike.
    for (let round = 0; round < ROUNDS; round++) {
      shortBest = Math.min(shortBest, timeOf(short, 10));
      longBest = Math.min(longBest, timeOf(long, 1));
    }
    return { text, ratio: longBest / shortBest };
  });
}

function differentFigures(chars: number): string {
  return Array.from({ length: chars / 8 }, (_, i) => `${100_000 + i}日，`).join('');
}

function timeOf(text: string, calls: number): number {
  // A figure that is not in the passage makes the check read all of it.
  const exchange = { question: '', answer: `77.7%。${text}`, sources: [{ text, labels: [] }] };
  const start = performance.now();
  for (let call = 0; call < calls; call++) checkAnswer(exchange);
  return (performance.now() - start) / calls;
}
