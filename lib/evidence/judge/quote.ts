// The words of the sources that are shown with a verdict.
import type { Verdict } from '../../contract/statement.ts';
import { characterStart } from '../../text/cut.ts';
import { citedIn, covers } from '../link/cited.ts';
import type { Linking } from '../link/index.ts';
import type { Plain, Span } from '../read/plain/plain.ts';
import { plainSpan, rawSpan } from '../read/plain/rewrite.ts';
import { headersOf, type Sentence } from '../read/sentence.ts';
import { startsIn, trimmed } from '../read/spans.ts';
import { keysOf } from '../read/terms.ts';
import type { Quote } from './findings.ts';
import type { Compared, Objection } from './rule.ts';

const MAX_QUOTES = 2;
const MAX_QUOTE_CHARS = 300;

/** `first` is the provision that proved the statement, or that says otherwise. */
export function quotesOf(
  compared: Compared,
  verdict: Verdict,
  first: Objection['against'],
  close: boolean,
  linking: Linking,
): Quote[] {
  const { links, terms, state, statement } = compared;
  const isShown = verdict === 'reworded' || (verdict === 'differs' && close);
  const others =
    state === 'foreign' && statement.role !== 'opening'
      ? ledTo(compared, linking)
      : isShown
        ? links.map(({ provision }) => provision)
        : [];
  const provisions = [...new Set(first ? [first.sentence, ...others] : others)].slice(0, MAX_QUOTES);
  // A lead-in is read before its item.
  if (!first) provisions.sort((a, b) => Number(a.governors.includes(b)) - Number(b.governors.includes(a)));
  return provisions.flatMap((provision) => {
    const { source, governors, text } = provision;
    const passage = linking.library.sources[source - 1]?.passage;
    if (passage?.text !== text) return [];
    const conflict = provision === first?.sentence ? first.conflict : undefined;
    const context = [...governors.filter((each) => each.text === text), ...headersOf(provision)];
    return {
      source,
      ...plainSpan(passage, spanToQuote(passage, provision, keysOf(terms), conflict)),
      whole: { start: provision.start, end: (provision.exception ?? provision).end },
      context: context.map(({ start, end }) => ({ start, end })),
      leftOut:
        verdict === 'reworded' ? (links.find((link) => link.provision === provision)?.leftOut ?? []) : [],
      conflict: conflict && { start: conflict.start, end: conflict.end },
    };
  });
}

/** In another language, only a figure or a citation leads to a provision. Of a short passage, all is quoted. */
function ledTo({ values, sources, cited, statement }: Compared, { library }: Linking): Sentence[] {
  const byFigure = values.flatMap(
    ({ same }) => same.find(({ sentence }) => sources.includes(sentence.source))?.sentence ?? [],
  );
  const own = citedIn(statement, cited).filter(({ sources }) => sources?.length);
  if (byFigure.length > 0 || own.length === 0) return byFigure;
  const stretches: Sentence[] = [];
  const short = sources
    .flatMap((n) => library.sources[n - 1] ?? [])
    .filter(({ passage }) => passage.text.length < 10 * MAX_QUOTE_CHARS);
  for (const each of short.flatMap(({ provisions }) => provisions)) {
    const last = stretches.at(-1);
    if (!own.some((citation) => covers(citation, each, library.sources))) continue;
    if (last?.source === each.source && each.end - last.start < 0.9 * MAX_QUOTE_CHARS) last.end = each.end;
    else if (stretches.push({ ...each }) > MAX_QUOTES) return [];
  }
  return stretches;
}

const lengthOf = ({ start, end }: Span) => end - start;

/**
 * A provision's place in the raw passage. Of one that is too long, it is the run of phrases
 * that holds `focus`, and most of the statement's terms.
 */
function spanToQuote(plain: Plain, sentence: Sentence, keys: Set<string>, focus?: Span): Span {
  const whole = rawSpan(plain, sentence);
  if (lengthOf(whole) <= MAX_QUOTE_CHARS) return whole;

  const phrases = sentence.phrases.map((phrase) => ({
    raw: rawSpan(plain, trimmed(plain.text, phrase)),
    shared: phrase.terms.filter(({ key }) => keys.has(key)),
    inFocus: focus !== undefined && startsIn(phrase, focus),
  }));
  const runs = phrases.map((first, i) => {
    const after = phrases.findIndex(({ raw }, j) => j > i && raw.end - first.raw.start > MAX_QUOTE_CHARS);
    const run = phrases.slice(i, after < 0 ? undefined : after);
    return {
      span: { start: first.raw.start, end: (run.at(-1) ?? first).raw.end },
      score:
        focus && !run.some(({ inFocus }) => inFocus)
          ? -1
          : new Set(run.flatMap(({ shared }) => shared.map(({ key }) => key))).size,
      anchor: focus ?? first.shared[Math.floor(first.shared.length / 2)],
    };
  });
  const { span = whole, anchor } = runs.toSorted((a, b) => b.score - a.score)[0] ?? {};
  return cutAround(plain.raw, span, anchor ? rawSpan(plain, anchor).start : span.start);
}

function cutAround(raw: string, span: Span, middle: number): Span {
  if (lengthOf(span) <= MAX_QUOTE_CHARS) return span;
  const from = Math.max(span.start, Math.min(middle - MAX_QUOTE_CHARS / 2, span.end - MAX_QUOTE_CHARS + 1));
  const start = characterStart(raw, from);
  return { start, end: characterStart(raw, Math.min(span.end, start + MAX_QUOTE_CHARS)) };
}
