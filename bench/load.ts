import assert from 'node:assert/strict';
import { Agent } from 'node:http';
import type { Backend, Expected } from './backend.ts';
import type { Contender } from './contenders.ts';
import { type Question, questionOf } from './questions.ts';
import { callTool, type ToolCall } from './wire.ts';

export interface Destination {
  url: string;
  contender: Pick<Contender, 'name' | 'dialect' | 'check'>;
}

/** Callers who ask one server new questions, in turn, over kept-alive connections. Every reply is checked. */
export class Load {
  /** Also the next question's number, so that every server gets the same questions in the same order. */
  asked = 0;
  readonly #destination: Destination;
  readonly #backend: Backend;
  readonly #tokens: string[];
  readonly #questionOf: (number: number) => Question;
  readonly #agent = new Agent({ keepAlive: true, scheduling: 'fifo', timeout: 60_000 });

  constructor(destination: Destination, backend: Backend, tokens: string[], questions = questionOf) {
    this.#questionOf = questions;
    this.#destination = destination;
    this.#backend = backend;
    this.#tokens = tokens;
  }

  async ask({ work, onStream }: Pick<Expected, 'work'> & Pick<ToolCall, 'onStream'> = {}) {
    const { name, check } = this.#destination.contender;
    const number = this.asked++;
    const question = this.#questionOf(number);
    const token = this.#tokens[number % this.#tokens.length] as string;
    const expected = { question, token, work, runs: 0 };
    this.#backend.expected.set(question.query, expected);
    try {
      const args = { query: question.query, top_k: question.reply.sources.length };
      const { result, ms } = await this.call({ token, name: 'search_regulations', args, onStream });
      check(question, result);
      assert.equal(expected.runs, 1, `The backend ran ${expected.runs} times.`);
      return { result, ms, token };
    } catch (cause) {
      throw new Error(`${name} failed question ${number}.`, { cause });
    } finally {
      this.#backend.expected.delete(question.query);
    }
  }

  /** Asks `calls` questions, `atOnce` at a time, and resolves to the milliseconds that each took. */
  async run(calls: number, atOnce: number): Promise<number[]> {
    const times: number[] = [];
    const end = this.asked + calls;
    const caller = async (): Promise<void> => {
      while (this.asked < end) times.push((await this.ask()).ms);
    };
    await Promise.all(Array.from({ length: atOnce }, caller));
    return times;
  }

  call(call: Pick<ToolCall, 'token' | 'name' | 'args' | 'onStream'>): ReturnType<typeof callTool> {
    const { url, contender } = this.#destination;
    return callTool({ url, dialect: contender.dialect, agent: this.#agent, ...call });
  }
}
