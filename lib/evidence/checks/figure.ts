import type { Article } from '../statements/articles.ts';
import { leadOf, ownKeys } from '../statements/context.ts';
import { isSupported } from '../statements/library.ts';
import { textOf } from '../statements/spans.ts';
import { shareFound, wordCount } from '../statements/terms.ts';
import type { Candidate, Value } from '../statements/values.ts';
import {
  type Check,
  type Compared,
  type Finding,
  firstOf,
  type Materials,
  saysInstead,
  shown,
} from './check.ts';

// The rival must be about the same thing as the statement's figure, and clearly more so than the figure's own place.
const LEAST_FIT = 0.25;
const CLOSE_FIT = 0.5;
const SWAP_MARGIN = 0.3;
const LEAST_LEAD = 0.9;
const LEAD_RATIO = 2.5;
const COPIED_RATIO = 1.5;

// Such a sentence names its subjects first and its values last, so a value's neighbours say nothing of it.
const RESPECTIVELY = /分别|\brespectively\b/;

const ARTICLE = { leastWords: 5, leastShare: 0.6, leastLead: 0.3, maxNamed: 20 };

/** No source has the figure, or the linked sentence or row has another value of that kind. */
export const checkFigure: Check = (compared, materials) =>
  checkMissing(compared, materials) ??
  firstOf(compared.values, (value) => {
    const rival = rivalOf(value, compared, materials);
    return rival && saysInstead('figure', compared.statement, value.figure, rival.sentence, rival.figure);
  }) ??
  checkArticle(compared, materials);

export function checkMissing(
  { statement, values }: Pick<Compared, 'statement' | 'values'>,
  { answer, library }: Materials,
): Finding | undefined {
  if (!library.complete || !library.hasText) return undefined;
  const figure = statement.claimed.find((each) => !isSupported(each, library.knows) && !answer.isAsked(each));
  if (!figure) return undefined;
  const [rival] = values.find((value) => value.figure === figure)?.rivals ?? [];
  const message = `${shown(statement, figure)} was not found in the sources.`;
  if (!rival || rival.fit < LEAST_FIT) return { problem: 'figure', message, conflict: figure };
  const finding = saysInstead('figure', statement, figure, rival.sentence, rival.figure);
  if (rival.fit >= CLOSE_FIT) return finding;
  // A model would put it in the figure's place, though it may be the value of something else.
  return {
    ...finding,
    message: `${message} The closest sentence, in source ${rival.sentence.source}, has ${shown(rival.sentence, rival.figure)}.`,
  };
}

function rivalOf(value: Value, compared: Compared, { answer, library }: Materials): Candidate | undefined {
  const { figure, same, rivals } = value;
  const { statement, foreign, values } = compared;
  const rival = rivals.find((each) => !isTaken(each, value, values));
  if (!rival || rival.fit < LEAST_FIT || foreign || RESPECTIVELY.test(textOf(statement.text, statement)))
    return undefined;
  // Only a title has it.
  if (same.length === 0 && isSupported(figure, library.knows)) return undefined;
  // The user's own case is set against the rule: "You took 45 days. The limit is 30."
  const isStated = (place: Candidate) => answer.timesStated(place.figure) > 0;
  if (answer.isAsked(figure) && (same.length === 0 ? rivals.some(isStated) : isStated(rival)))
    return undefined;
  // An answer that gives one value twice, and its neighbour's never, has likely copied it from the wrong rule.
  const isCopied = answer.timesStated(figure) > Math.max(1, same.length) && !isStated(rival);
  return same.every((own) => outdoes(rival, own, value, compared, isCopied)) ? rival : undefined;
}

/** A value that the statement has too, and in a place that suits it as well, was not mistaken for this one. */
function isTaken(rival: Candidate, { context }: Value, values: Value[]): boolean {
  return values.some(
    (other) =>
      other.same.some(({ figure }) => figure === rival.figure) &&
      leadOf(rival.context, context, other.context) <=
        leadOf(rival.context, other.context, context) + SWAP_MARGIN,
  );
}

/** Whether the rival suits the statement clearly better than a place that has the statement's own value. */
function outdoes(
  rival: Candidate,
  own: Candidate,
  { context, side }: Value,
  { sources, links: [closest] }: Compared,
  isCopied: boolean,
): boolean {
  const [lead, lag] = [
    leadOf(context, rival.context, own.context),
    leadOf(context, own.context, rival.context),
  ];
  // A value from a source that is not cited needs only to fit no better.
  if (!sources.includes(own.sentence.source)) return lead >= lag;
  const isSameSentence = own.sentence === rival.sentence;
  // The end of a period is not mistaken for its start.
  if (isSameSentence && side && own.side === side && rival.side !== side) return false;
  // The later part of a sentence leaves out what the earlier part has said, so it need only add nothing else.
  const follows = isSameSentence && own.figure.start > rival.figure.start;
  if (follows && ownKeys(own.context).every((key) => context.has(key))) return false;
  if (isCopied && lead >= LEAST_LEAD / 3 && lead >= COPIED_RATIO * lag) return true;
  const isPlain = rival.fit >= CLOSE_FIT || (rival.sentence === closest && !isSameSentence);
  if (lag === 0 && isPlain && rival.sentence.leadIn !== own.sentence) return lead >= LEAST_LEAD / 3;
  return lead >= LEAST_LEAD && lead >= (follows ? 2 : 1) * LEAD_RATIO * lag;
}

/** The statement gives its words to 第十一条, and they stand in 第九条. */
function checkArticle(
  { statement, terms, links: [closest] }: Compared,
  { library }: Materials,
): Finding | undefined {
  const names = statement.claimed.filter(({ kind }) => kind === 'clause');
  const [name] = names;
  if (!name || !closest || wordCount(terms) < ARTICLE.leastWords) return undefined;
  const articles = library.articles();
  const linked = articles.of(closest);
  // An article that refers to the one named may be what the statement repeats.
  if (!linked || names.some(({ states: [fact = ''] }) => linked.clauses.has(fact))) return undefined;

  const named = names.map(articles.named);
  if (named.some(({ length }) => length === 0 || length > ARTICLE.maxNamed)) return undefined;
  const share = (some: Article[]) => shareFound(terms, (key) => some.some(({ keys }) => keys.has(key)));
  if (share([linked]) < Math.max(ARTICLE.leastShare, share(named.flat()) + ARTICLE.leastLead))
    return undefined;
  const { sentence, figure } = linked.heading;
  return {
    ...saysInstead('figure', statement, name, sentence, figure),
    message: `Source ${sentence.source} has these words in ${shown(sentence, figure)}, not in ${shown(statement, name)}.`,
  };
}
