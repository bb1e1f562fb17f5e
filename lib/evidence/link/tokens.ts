import { LONG_FORMS } from '../vocabulary/ignorable.ts';
import { type Figure, isClaim, isName } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import type { Phrase, Sentence } from '../read/sentence.ts';
import { matchesIn } from '../read/spans.ts';

/** What two texts are aligned by: a Han character, a Latin word, a sign or a whole figure. */
export interface Token extends Span {
  /** The same for all spellings, and for nothing else. */
  key: string;
  figure?: Figure;
}

const TOKEN = new RegExp(
  String.raw`(${LONG_FORMS.join('|')})|\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+|(?![\ufffc|\x60])[\p{S}%‰?？/]|-(?= ?\d)`,
  'gu',
);

export function tokensOf(text: string, { start, end, figures }: Phrase): Token[] {
  const claimed = figures.filter(isClaim);
  return [...claimed, undefined].flatMap((figure, i) => {
    const before = { start: claimed[i - 1]?.end ?? start, end: figure?.start ?? end };
    const words = matchesIn(text, before, TOKEN).map(({ start, end, match: [word, long] }): Token => {
      return { start, end, key: long?.charAt(0) ?? inOneCase(word.normalize('NFKC')) };
    });
    return figure
      ? [...words, { start: figure.start, end: figure.end, key: keyOf(text, figure), figure }]
      : words;
  });
}

/** Of a sentence, or of some of its phrases. */
export function keysIn(sentence: Sentence, phrases = sentence.phrases): string[] {
  return phrases.flatMap((phrase) => tokensOf(sentence.text, phrase).map(({ key }) => key));
}

/** CO is not Co, nor MW mW. */
const inOneCase = (word: string): string => (/.\p{Lu}/u.test(word) ? word : word.toLowerCase());

function keyOf(text: string, figure: Figure): string {
  // The first fact leaves out a clause's item, and what is counted.
  if (isName(figure)) return figure.needs.join();
  return `${figure.states[0]} ${figure.kind === 'count' ? text.charAt(figure.end - 1) : ''}`;
}
