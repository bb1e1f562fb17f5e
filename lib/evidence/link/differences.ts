// Where a statement and its provisions part. It aligns phrase by phrase, in any order, so it proves nothing.
import type { Span } from '../read/plain/plain.ts';
import {
  headersOf,
  inheritedTerms,
  type Phrase,
  type PhraseIn,
  ruleOf,
  type Sentence,
} from '../read/sentence.ts';
import { matchesIn, startsIn, textOf } from '../read/spans.ts';
import type { Statement } from '../read/statements.ts';
import { shareIn } from '../read/terms.ts';
import { SLIGHT } from '../vocabulary/filler.ts';
import { NARROWS, NEGATION, POINTS_TO_LIST, PROVISO } from '../vocabulary/force.ts';
import { PARTY } from '../vocabulary/parties.ts';
import { OPENER } from '../vocabulary/ignorable.ts';
import { align } from './align.ts';
import { type Token, tokensOf } from './tokens.ts';

/** A provision that a statement rests on. */
export interface Link {
  provision: Sentence;
  /** Its conditions, exceptions and negations that the statement lacks, and the words skipped inside a phrase. */
  leftOut: Span[];
}

export interface Differences {
  links: Link[];
  /** The statement's words that its provisions lack. */
  added: Span[];
}

type Tokenised = PhraseIn & { tokens: Token[] };

const MAX_MOVES = 3;
const LEAST_SHARE_REPEATED = 0.3;
const PARTIES = new RegExp(PARTY, 'gi');

export function differencesOf(statement: Statement, provisions: Sentence[]): Differences {
  const { text, citations } = statement;
  // A lead-in may be one link, and govern the other.
  const known = new Map<Phrase, Token[]>();
  const sources = provisions.map((provision) => tokenised(provision, known));
  const said = statement.claims
    .filter((phrase) => !OPENER.test(textOf(text, phrase)))
    .map((phrase) => tokensOf(text, phrase));
  const parties = matchesIn(text, statement, PARTIES);
  const theirs = sources.map((phrases) => phrases.flatMap(({ tokens }) => tokens));
  const matched = new Set<Token>();
  let [ahead = []] = sources.map((phrases) =>
    phrases.filter(({ sentence }) => sentence === provisions[0]).flatMap(({ tokens }) => tokens),
  );
  for (const tokens of said) {
    // Of equal matches, the one that goes on from the last wins, and a provision's own words win over its headings.
    for (const twin of twinsOf(tokens, [ahead, ...theirs], parties)) matched.add(twin);
    ahead = ahead.slice(ahead.findLastIndex((token) => matched.has(token)) + 1);
  }
  const isAdded = (token: Token) => !matched.has(token) && !citations.some((each) => startsIn(each, token));
  const added = said.flatMap((tokens) => runsOf(text, tokens, isAdded));
  const links = provisions.map((provision, i) => {
    const phrases = (sources[i] ?? []).filter(({ sentence }) => sentence.text === provision.text);
    const leftOut = leftOutOf(provision, phrases, matched, statement);
    if (provision.exception && !statement.exception) leftOut.push(provision.exception);
    // With nothing else to show, what it lacks is the rest of the provision, or what governs it.
    const isAllSaid = added.length + leftOut.length === 0 && provision.kind !== 'row';
    return {
      provision,
      leftOut: isAllSaid
        ? phrases.flatMap(({ tokens }) => runsOf(provision.text, tokens, (token) => !matched.has(token)))
        : leftOut,
    };
  });
  return { links, added };
}

function tokenised(provision: Sentence, known: Map<Phrase, Token[]>): Tokenised[] {
  const phrasesOf = (sentence: Sentence, phrases: Phrase[]) =>
    phrases.map((phrase) => {
      const tokens = known.get(phrase) ?? tokensOf(sentence.text, phrase);
      known.set(phrase, tokens);
      return { sentence, phrase, tokens };
    });
  return [
    ...provision.governors.flatMap((each) => phrasesOf(each, each.phrases)),
    ...phrasesOf(provision, [...headersOf(provision), ...provision.phrases]),
  ];
}

/** The tokens on both sides that match: first in order, and then those that have moved. A party that moves is a change. */
function twinsOf(said: Token[], sources: Token[][], parties: Span[]): Token[] {
  const twins = new Set<Token>();
  for (let moves = 0; moves <= MAX_MOVES; moves++) {
    const isFree = (token: Token) => !twins.has(token);
    const mine = said.filter(
      (token) => isFree(token) && (moves === 0 || !parties.some((party) => startsIn(party, token))),
    );
    const [best] = sources
      .map((source) => align(mine, source.filter(isFree)))
      .sort((a, b) => b.score - a.score);
    if (!best?.score) break;
    for (const token of best.twins) twins.add(token);
  }
  return [...twins];
}

function leftOutOf(
  provision: Sentence,
  phrases: Tokenised[],
  matched: Set<Token>,
  statement: Statement,
): Span[] {
  const isRepeated = ({ tokens, phrase }: Tokenised) =>
    tokens.filter((token) => matched.has(token)).length >=
      Math.max(1, LEAST_SHARE_REPEATED * tokens.length) ||
    shareIn(phrase.terms, inheritedTerms(statement)) > 0.5;
  const repeated = phrases.filter(isRepeated).map(({ phrase }) => phrase);
  // A provision that shares only a few words is not the one that is qualified.
  if (repeated.length === 0) return [];
  return phrases.flatMap(({ sentence, phrase, tokens }) => {
    const words = textOf(sentence.text, phrase);
    const isOwn = provision.phrases.includes(phrase);
    if (repeated.includes(phrase))
      return isOwn && tokens.some((token) => matched.has(token))
        ? runsOf(sentence.text, tokens, (token) => !matched.has(token))
        : [];
    if ((!isOwn && sentence.kind !== 'lead-in') || OPENER.test(words) || POINTS_TO_LIST.test(words))
      return [];
    // A phrase that narrows those which the statement repeats. A lead-in narrows all its items.
    const isTied = (each: Phrase) =>
      repeated.includes(each) || (!isOwn && !sentence.phrases.some((one) => repeated.includes(one)));
    const narrows =
      PROVISO.test(words) ||
      ((NARROWS.test(words) || NEGATION.test(words)) && ruleOf(sentence, phrase).some(isTied));
    return narrows ? runsOf(sentence.text, tokens, () => true) : [];
  });
}

/** The runs of tokens that pass a test, less those that say nothing. */
function runsOf(text: string, tokens: Token[], passes: (token: Token) => boolean): Span[] {
  const runs: Span[] = [];
  for (const [i, token] of tokens.entries()) {
    const last = runs.at(-1);
    if (!passes(token)) continue;
    if (last && last.end === tokens[i - 1]?.end && !text.slice(last.end, token.start).includes('\ufffc'))
      last.end = token.end;
    else runs.push({ start: token.start, end: token.end });
  }
  return runs.filter((run) => !SLIGHT.test(textOf(text, run)));
}
