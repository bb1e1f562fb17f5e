// Replies just under a limit: the largest that the sidecar accepts, and the largest that it reads in full.
import { MAX_PLAIN_CHARS } from '../lib/evidence/plain/to-plain.ts';
import { MAX_SOURCE_CHARS } from '../lib/evidence/statements/limits.ts';
import { type Question, questionWith } from './questions.ts';
import { figure } from './report/table.ts';

const SOURCES = 20;
const MAX_REPLY_BYTES = 8 * 2 ** 20;
// Leaves room for the answer and the other fields.
const NEARLY = 0.99;

/** A passage repeats one piece of text, with a new number each time. */
type Piece = (n: number) => string;

const chinese: Piece = (n) => `生产者应当在${n}个工作日内向主管部门备案，并保存相关记录。`;
// One character past Latin-1 makes V8 keep two bytes for each, so this is the most memory for its size.
const english: Piece = (n) => `The maker shall file a plan within ${n} working days – and keep its records. `;
const figures: Piece = (n) => `${n}% – `;
const markup: Piece = (n) =>
  `<table><tr><td>NO<sub>x</sub></td><td>&le; ${n}</td></tr></table>\n\n| 项 目 | 限 值 |\n|---|---|\n| **CO** | $${n}\\,\\mathrm{g/km}$ |\n\n`;

interface Size {
  name: string;
  limit: number;
  of: (text: string) => number;
}

const LARGEST: Size = {
  name: '8 MiB',
  limit: MAX_REPLY_BYTES,
  of: (text) => Buffer.byteLength(JSON.stringify(text)) - '""'.length,
};
const characters = (limit: number): Size => ({
  name: `${figure(limit)} characters`,
  limit,
  of: (text) => text.length,
});

export const LARGE_REPLIES = [
  large('Chinese prose', chinese, characters(MAX_SOURCE_CHARS)),
  large('tables and formulas', markup, characters(MAX_PLAIN_CHARS)),
  large('Chinese prose', chinese, LARGEST),
  large('English prose', english, LARGEST),
  large('tables and formulas', markup, LARGEST),
  large('nothing but figures', figures, LARGEST),
];

/** About 2 MiB in each store. It is just past the limits of the checks, and so is quick to read. */
export const FILLER = large(
  'English prose',
  () => 'The maker keeps its records – all of them. '.repeat(20),
  characters(MAX_PLAIN_CHARS * 1.02),
);

function large(kind: string, piece: Piece, size: Size) {
  function questionOf(number: number): Question {
    const { query, reply } = questionWith(number, SOURCES, 200);
    const sources = reply.sources.map((source) => {
      let { text } = source;
      for (let n = 1, used = size.of(text); used < (NEARLY * size.limit) / SOURCES; n++) {
        text += piece(n);
        used += size.of(piece(n));
      }
      return { ...source, text };
    });
    return { query, reply: { answer: reply.answer, sources } };
  }
  return { name: `nearly ${size.name} of ${kind}`, questionOf };
}
