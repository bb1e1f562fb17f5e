import { measureFigureScaling } from '../figure-scaling.ts';
import { figure, table } from '../report/table.ts';
import type { Part } from './part.ts';

// Linear is 10, and quadratic 100. The margin is for caches and garbage collection.
const ABOUT_TEN = 13;
const ROUNDS = 5;

export const figures: Part = async ({ sized }) => {
  const ratios = measureFigureScaling(sized(ROUNDS));
  const value = Math.max(...ratios.map(({ ratio }) => ratio));
  return {
    markdown: table(
      ['Text', 'Characters', 'Time for ten times as much'],
      ratios.map(({ text, chars, ratio }) => [
        text,
        `${figure(chars / 10)} and ${figure(chars)}`,
        `${figure(ratio, 1)}×`,
      ]),
    ),
    targets: [
      {
        name: 'From a reply to a result, on ten times the text',
        value,
        digits: 1,
        unit: '×',
        is: 'at most',
        limit: ABOUT_TEN,
      },
    ],
  };
};
