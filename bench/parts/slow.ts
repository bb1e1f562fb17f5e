import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../backend.ts';
import { type Contender, SIDECARS, TEXTBOOK_V1, TEXTBOOK_V2 } from '../contenders.ts';
import { launch } from '../launch.ts';
import { Load } from '../load.ts';
import { questionOf } from '../questions.ts';
import { seeded } from '../random.ts';
import { figure, table } from '../report/table.ts';
import { connectRetrying } from '../retrying-client.ts';
import { tokensFor } from '../tokens.ts';
import type { Part } from './part.ts';

// One real second takes this many milliseconds here.
const SECOND = 10;
const PATIENCE = { timeoutMs: 60 * SECOND, tries: 3 };
const SETTINGS = { ANSWER_WAIT_MS: String(45 * SECOND) };
const USERS = 8;
const WARM_UP_CALLS = 100;

type Seconds = [least: number, most: number];

interface Outcome {
  seconds: Seconds;
  contender: Contender;
  runs: number;
  percent: number;
  perAnswer: number;
}

const USUAL: Seconds = [5, 90];
const PAST_TIMEOUT: Seconds = [65, 90];

export const slow: Part = async ({ backend, sized }) => {
  const each = sized(5);
  const outcomes: Outcome[] = [];
  for (const seconds of [USUAL, PAST_TIMEOUT]) {
    for (const contender of [...SIDECARS, TEXTBOOK_V1, TEXTBOOK_V2]) {
      const { delivered, runs } = await askAll(contender, backend, seconds, each);
      const percent = (100 * delivered) / (USERS * each);
      outcomes.push({ seconds, contender, runs, percent, perAnswer: runs / delivered });
    }
  }

  const rows = outcomes.map(({ seconds, contender, runs, percent, perAnswer }) => [
    contender.name,
    `${seconds.join(' to ')} s`,
    `${figure(percent)}%`,
    figure(runs),
    percent > 0 ? figure(perAnswer, 2) : 'no answer',
  ]);
  const sizes =
    `${USERS} users ask ${each} questions each. A client times out after ${PATIENCE.timeoutMs / SECOND} s, ` +
    `and tries ${PATIENCE.tries} times. All times run ${1000 / SECOND} times faster than stated.`;
  const sidecars = outcomes.filter(({ contender }) => contender.ours);
  const leastDelivered = Math.min(...sidecars.map(({ percent }) => percent));
  const mostRuns = Math.max(...sidecars.map(({ perAnswer }) => perAnswer));
  const panelOf = (wanted: Seconds) => ({
    title: `Answers delivered when they take ${wanted.join(' to ')} s (more is better)`,
    bars: outcomes
      .filter(({ seconds }) => seconds === wanted)
      .map(({ contender: { name, ours }, percent, runs }) => {
        return { name, ours, value: percent, label: `${figure(percent)}%, ${runs} backend runs` };
      }),
  });
  return {
    markdown: `${table(['Server', 'Answers take', 'Delivered', 'Backend runs', 'Runs per answer'], rows)}\n\n${sizes}`,
    targets: [
      { name: 'Slow answers delivered', value: leastDelivered, unit: '%', is: 'at least', limit: 100 },
      { name: 'Backend runs per slow answer', value: mostRuns, digits: 2, is: 'at most', limit: 1 },
    ],
    panels: [USUAL, PAST_TIMEOUT].map(panelOf),
  };
};

async function askAll(contender: Contender, backend: Backend, [least, most]: Seconds, each: number) {
  const server = await launch(contender, backend.url, SETTINGS);
  const warmUp = new Load(server, backend, tokensFor(USERS));
  // Not the questions that are counted.
  warmUp.asked = USERS * each;
  await warmUp.run(WARM_UP_CALLS, 1);
  const totals = { delivered: 0, runs: 0 };
  const user = async (token: string, index: number): Promise<void> => {
    const client = await connectRetrying(server.url, contender.dialect, token, PATIENCE);
    for (let number = index * each; number < (index + 1) * each; number++) {
      const question = questionOf(number);
      // Each run draws its time anew, so a plain retry can be lucky. Every server gets the same draws.
      const draw = seeded(-2 - number);
      const work = () => sleep((least + draw(most - least + 1)) * SECOND);
      const expected = { question, token, work, runs: 0 };
      backend.expected.set(question.query, expected);
      const result = await client.ask(question.query);
      backend.expected.delete(question.query);
      totals.runs += expected.runs;
      if (result === undefined) continue;
      contender.check(question, result);
      totals.delivered++;
    }
    await client.close();
  };
  await Promise.all(tokensFor(USERS).map(user));
  await server.stop();
  return totals;
}
