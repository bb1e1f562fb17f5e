// A statement that repeats a provision is `linked` only if it cites that one, and stands in the same context.
import { type Cited, covers } from '../link/cited.ts';
import { isByNumber, type Linked, type Linking } from '../link/index.ts';
import type { Repeat } from '../link/repeats.ts';
import { keysIn, tokensOf } from '../link/tokens.ts';
import { saysNotInForce } from '../read/fields/status.ts';
import { isClaimBesidesClause } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import { allTermsOf, headersOf, type Phrase, type Sentence } from '../read/sentence.ts';
import { matchesIn, startsIn, textOf } from '../read/spans.ts';
import { keysOf, lettersOf, sharedWords, shareIn } from '../read/terms.ts';
import { EXCEPTION, MODAL, NARROWS, NEGATION, ONE_OF, OPPOSING } from '../vocabulary/force.ts';
import { ELSEWHERE, NEUTRAL } from '../vocabulary/ignorable.ts';
import { PARTY } from '../vocabulary/parties.ts';

/** Words in a statement's headings that can turn it round, or give it to someone else. */
const TELLING = new RegExp(
  [NEGATION, EXCEPTION, OPPOSING, MODAL, PARTY, ONE_OF, ELSEWHERE].map(({ source }) => source).join('|'),
  'gi',
);
const TWIN_SHARE = 0.6;

export function isProved(linked: Linked, repeat: Repeat, linking: Linking): boolean {
  const { statement } = linked;
  const { provision } = repeat;
  const headers = (row: Sentence) =>
    row.phrases.flatMap((cell) => (cell.terms.length > 0 ? keysIn(row, cell.headers) : [])).join();
  return (
    citesIt(linked, repeat, linking) &&
    (statement.exception !== undefined || !provision.exception) &&
    (statement.kind === 'lead-in' || provision.kind !== 'lead-in') &&
    (headersOf(provision).length === 0 || headers(provision) === headers(statement)) &&
    provision.governors.every((governor) => isGiven(governor, linked, provision)) &&
    !addsContext(linked, repeat, linking)
  );
}

function citesIt(
  { statement, cited }: Linked,
  { provision, skipped }: Repeat,
  { library }: Linking,
): boolean {
  const isOwn = ({ name }: Cited) => startsIn(statement, name);
  const isInWords = ({ mark, name }: Cited) =>
    !mark && statement.phrases.some((phrase) => startsIn(phrase, name));
  // A heading's own number names nothing, and a reference that the provision makes itself is no citation.
  const naming = cited.filter((each) =>
    isOwn(each)
      ? !isInWords(each) || skipped.some((span) => startsIn(span, each.name))
      : (each.mark ?? each.documents[0] ?? each.sources?.[0]),
  );
  // 《…（征求意见稿）》 is not the regulation itself.
  const title = lettersOf(library.sources[provision.source - 1]?.title ?? '');
  const holds = (each: Cited) =>
    covers(each, provision, library.sources) &&
    each.documents.every((document) =>
      title.includes(lettersOf(/[(（].*/.exec(document.title ?? '')?.[0] ?? '')),
    ) &&
    each.items.every((item) => provision.items.includes(item));
  const marks = naming.filter(isByNumber);
  const nearest = marks.some(isOwn) ? marks.filter(isOwn) : marks;
  return (
    (nearest.length === 0 || nearest.some(holds)) && naming.every((each) => isByNumber(each) || holds(each))
  );
}

/** Whether a statement has the words of a provision's heading or lead-in, or can do without them. */
function isGiven(
  governor: Sentence,
  { statement, cited, near, anywhere }: Linked,
  provision: Sentence,
): boolean {
  const spelt = (sentence: Sentence) => ` ${keysIn(sentence).join(' ')} `;
  if ([statement, ...statement.governors].some((each) => spelt(each).includes(spelt(governor)))) return true;
  const isLeadIn = governor.kind === 'lead-in';
  const narrowing = [NARROWS, NEGATION, ONE_OF, ...(isLeadIn ? [OPPOSING] : [])];
  if (governor.phrases.some((phrase) => narrowing.some((each) => each.test(textOf(governor.text, phrase)))))
    return false;
  if (isLeadIn && governor.figures.some(isClaimBesidesClause)) return false;
  // Under 近光灯, the words of 远光灯 are no quote.
  const theirs = new Set([provision, ...provision.governors].flatMap((each) => keysIn(each)));
  const alike = statement.governors.filter(({ terms }) => sharedWords(governor.terms, terms) > 0);
  if (alike.some((each) => keysIn(each).some((key) => !theirs.has(key)))) return false;
  if (
    cited.some(
      ({ clauses, items }) =>
        clauses.some((clause) => provision.clauses.includes(clause)) && (!isLeadIn || items.length > 0),
    )
  )
    return true;

  const words = textOf(provision.text, { start: provision.phrases[0]?.start ?? 0, end: provision.end });
  const standsAlone = isLeadIn
    ? alike.length > 0 && words.search(MODAL) > 0
    : provision.kind !== 'row' && !/^[^，,]{0,12}[:：]/.test(words) && words.search(MODAL) !== 0;
  const isTwin = (other: Sentence) =>
    !other.governors.some(({ terms }) => shareIn(governor.terms, terms) === 1) &&
    shareIn(provision.terms, other.terms) >= TWIN_SHARE &&
    spelt(other) !== spelt(provision);
  return standsAlone && ![...near, ...anywhere].some(isTwin);
}

/** Whether a statement's own headings, lead-ins and headers say what the provision does not, or name another one's. */
function addsContext(
  { statement, cited }: Linked,
  { provision }: Repeat,
  { concordance, library }: Linking,
): boolean {
  const { text, governors, source } = provision;
  const theirs = lettersOf(
    [
      ...[provision, ...headersOf(provision)].map((each) => textOf(text, each)),
      ...governors.map((each) => textOf(each.text, each)),
      library.sources[source - 1]?.title,
    ].join(''),
  );
  const isNew = (span: Span) =>
    !cited.some((each) => startsIn(each, span)) && !theirs.includes(lettersOf(textOf(statement.text, span)));
  const known = keysOf(allTermsOf(provision));
  // What stands right above a statement is read as a part of it, so it may add nothing but neutral words.
  const nearest = [...(statement.governors.at(-1)?.phrases ?? []), ...headersOf(statement)];
  const adds = (phrase: Phrase) => {
    const neutral = matchesIn(statement.text, phrase, NEUTRAL);
    return tokensOf(statement.text, phrase).some(
      (token) => isNew(token) && !neutral.some((span) => startsIn(span, token)),
    );
  };
  if (nearest.some(adds)) return true;
  return [...statement.governors.flatMap(({ phrases }) => phrases), ...headersOf(statement)].some(
    (phrase) =>
      saysNotInForce(textOf(statement.text, phrase)) ||
      matchesIn(statement.text, phrase, TELLING).some(isNew) ||
      phrase.terms.some(
        (term) => !known.has(term.key) && isNew(term) && (term.figure ?? concordance.headed.has(term.key)),
      ),
  );
}
