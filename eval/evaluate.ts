import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { errorMessage, UsageError } from '../lib/errors.ts';
import { buildCases } from './cases/build-cases.ts';
import { readArticles } from './cases/read-articles.ts';
import { ANSWERS, CLAIMS, LABELLED, PAIRS, readJsonLines } from './read-rows.ts';
import { scoreAnswers } from './score-answers.ts';
import { scoreCases } from './score-cases.ts';
import { scoreClaims } from './score-claims.ts';
import { scoreLabelled } from './score-labelled.ts';
import { scorePairs } from './score-pairs.ts';

const USAGE = `Usage: npm run eval -- FILE|DIR [--seed N] [--cases N] [--spread N] [--list]

  FILE       JSON Lines, in one of four shapes:
             {"style", "query", "sources", "answer", "claims"} scores labelled claims
             {"question", "passages", "answer", "label"} scores the figure warnings
             {"query", "sources", "answer"}, with or without "label", scores the statements
             {"kind", "sources", "faithful", "altered", "wrong", "evidence"} scores pairs of answers
  DIR        regulations in .md or .txt files, from which cases are built
  --seed N   seeds the building of cases (default 1)
  --cases N  pairs of a faithful and an altered answer, per language (default 2000)
  --spread N the other four passages lie within N articles of the right one (default 10)
  --list     also lists the false alarms and the misses
`;

/** The report for a command line. */
export function evaluate(args: string[], cwd: string): string {
  const { values, positionals } = parse(args);
  if (values.help) return USAGE;
  const [name] = positionals;
  if (name === undefined || positionals.length > 1)
    throw new UsageError(`Name one file or folder.\n${USAGE}`);
  const seed = wholeNumber('--seed', values.seed, 0, 2 ** 32 - 1);
  const count = wholeNumber('--cases', values.cases, 1, 100_000);
  const spread = wholeNumber('--spread', values.spread, 4, 1_000_000);

  const path = resolve(cwd, name);
  if (!isFolder(path)) return scoreFile(path, values.list);
  return `Seed ${seed}\n\n${scoreCases(buildCases(readArticles(path), { seed, count, spread }), values.list)}`;
}

function scoreFile(path: string, list: boolean): string {
  const { has, rows } = readJsonLines(path);
  if (has('claims')) return scoreClaims(rows(CLAIMS), list);
  if (has('altered') || has('faithful')) return scorePairs(rows(PAIRS), list);
  return has('sources') ? scoreAnswers(rows(ANSWERS), list) : scoreLabelled(rows(LABELLED), list);
}

function parse(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        seed: { type: 'string', default: '1' },
        cases: { type: 'string', default: '2000' },
        spread: { type: 'string', default: '10' },
        list: { type: 'boolean', default: false },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    throw new UsageError(`${errorMessage(error)}\n${USAGE}`);
  }
}

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} must be a whole number from ${least} to ${most}; got "${text}".`);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw new UsageError(`Cannot open ${path}. Name a JSON Lines file or a folder. (${errorMessage(error)})`);
  }
}
