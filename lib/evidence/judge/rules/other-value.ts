import type { Linking } from '../../link/index.ts';
import { type Figure, isSupported } from '../../read/figures/figure.ts';
import { textOf } from '../../read/spans.ts';
import { type Compared, firstOf, type Rule, saysInstead, shown } from '../rule.ts';
import { leadOf, ownKeys } from '../subject.ts';
import { type Candidate, isCounterpart, isOtherCase, LEAST_FIT, type Value } from '../values.ts';

// The rival must be about the same thing as the statement's figure, and clearly more so than the figure's own place.
const CLOSE_FIT = 0.5;
const SWAP_MARGIN = 0.3;
const LEAST_LEAD = 0.9;
const LEAD_RATIO = 2.5;
const COPIED_RATIO = 1.5;

// Such a sentence names its subjects first and its values last, so a value's neighbours say nothing of it.
const RESPECTIVELY = /分别|\brespectively\b/;

/** The sources have the figure, but for another case: the statement's own provision has another value. */
export const otherValue: Rule = (compared, linking) => {
  const { statement, values, state } = compared;
  if (state !== 'compared' || RESPECTIVELY.test(textOf(statement.text, statement))) return undefined;
  return firstOf(values, (value) => {
    const rival = rivalOf(value, compared, linking);
    if (!rival) return undefined;
    if (isCounterpart(rival, value, linking))
      return saysInstead('figure', statement, value.figure, rival.sentence, rival.figure);
    const message = `The sources have ${shown(statement, value.figure)} only for another case.`;
    return { problem: 'figure', message, conflict: value.figure, against: { sentence: rival.sentence } };
  });
};

function rivalOf(value: Value, compared: Compared, linking: Linking): Candidate | undefined {
  const { answer, asked } = linking;
  const { figure, same, rivals } = value;
  // The table for 6b may be in a source that is not cited.
  const isMeant = (rival: Candidate) =>
    compared.sources.includes(rival.sentence.source) ||
    same.every(
      (own) =>
        isOtherCase(own, value.subject, linking) && leadOf(value.subject, own.subject, rival.subject) === 0,
    );
  const isAsked = isSupported(figure, asked);
  // Only a title has it, or the statement computed it.
  if (same.length === 0 && !(isAsked && compared.missing.includes(figure))) return undefined;
  const timesStated = ({ states }: Figure) => answer.stated.get(states[0]) ?? 0;
  const isStated = (place: Candidate) => timesStated(place.figure) > 0;
  const free = rivals.filter(
    (each) => each.fit >= LEAST_FIT && isMeant(each) && !isTaken(each, value, compared.values),
  );
  // That of the closest provision is tried first. The best one's value may stand in several places.
  const closest = free.filter(({ sentence }) => sentence === compared.anywhere[0]).slice(0, 1);
  return [...closest, ...free.filter((each) => each.figure.states[0] === free[0]?.figure.states[0])].find(
    (rival) => {
      // The user's own case is set against the rule: "You took 45 days. The limit is 30."
      if (isAsked && (same.length === 0 ? rivals.some(isStated) : isStated(rival))) return false;
      // An answer that gives one value twice, and its neighbour's never, has likely copied it from the wrong rule.
      const isCopied = timesStated(figure) > Math.max(1, same.length) && !isStated(rival);
      return same.every((own) => outdoes(rival, own, value, compared, isCopied));
    },
  );
}

/** A value that the statement has too, and in a place that suits it as well, was not mistaken for this one. */
function isTaken(rival: Candidate, { subject }: Value, values: Value[]): boolean {
  return values.some(
    (other) =>
      other.same.some(({ figure }) => figure === rival.figure) &&
      leadOf(rival.subject, subject, other.subject) <=
        leadOf(rival.subject, other.subject, subject) + SWAP_MARGIN,
  );
}

/** Whether the rival suits the statement clearly better than a place that has the statement's own value. */
function outdoes(
  rival: Candidate,
  own: Candidate,
  { subject, side }: Value,
  { sources, near: [closest] }: Compared,
  isCopied: boolean,
): boolean {
  const [lead, lag] = [
    leadOf(subject, rival.subject, own.subject),
    leadOf(subject, own.subject, rival.subject),
  ];
  // A value from a source that is not cited needs only to fit no better.
  if (!sources.includes(own.sentence.source)) return lead >= lag;
  const isSameSentence = own.sentence === rival.sentence;
  // The end of a period is not mistaken for its start.
  if (isSameSentence && side && own.side === side && rival.side !== side) return false;
  // The later part of a sentence leaves out what the earlier part has said, so it need only add nothing else.
  const inProse = isSameSentence && own.sentence.kind !== 'row';
  const follows = inProse && own.figure.start > rival.figure.start;
  const addsNothing = (place: Candidate) => ownKeys(place.subject).every((key) => subject.has(key));
  if (follows && addsNothing(own)) return false;
  if (inProse && !follows && addsNothing(rival) && !addsNothing(own) && lead >= CLOSE_FIT) return true;
  if (isCopied && lead >= LEAST_LEAD / 3 && lead >= COPIED_RATIO * lag) return true;
  const isPlain = rival.fit >= CLOSE_FIT || (rival.sentence === closest && !isSameSentence);
  if (lag === 0 && isPlain && !rival.sentence.governors.includes(own.sentence)) return lead >= LEAST_LEAD / 3;
  return lead >= LEAST_LEAD && lead >= (follows ? 2 : 1) * LEAD_RATIO * lag;
}
