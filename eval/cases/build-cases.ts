import { UsageError } from '../../lib/errors.ts';
import { CHINESE_KINDS } from './chinese-kinds.ts';
import { ENGLISH_KINDS } from './english-kinds.ts';
import { type Kind, mistake } from './kind.ts';
import { type Random, seededRandom } from '../../test/support/random.ts';
import type { Article, Language } from './read-articles.ts';

/** Two answers over the same passages, which differ in one value. */
export interface Case {
  language: Language;
  /** Of the altered figure. */
  kind: string;
  /** File, line of the article, and offset in it of the altered figure. */
  origin: string;
  change: string;
  /** The wrong value, in the same unit, stands elsewhere in the passages, so no look-up can catch it. */
  hidden: boolean;
  faithful: string;
  altered: string;
  sources: { text: string; doc_title: string }[];
}

interface Found extends ReturnType<Kind['read']> {
  kind: Kind;
  start: number;
  text: string;
}

const KINDS: Record<Language, Kind[]> = { Chinese: CHINESE_KINDS, English: ENGLISH_KINDS };
const PASSAGES = 5;

interface Plan {
  seed: number;
  count: number;
  /** How many articles away the other passages may lie; at least four. */
  spread: number;
}

/** `count` cases for each language that has figures. Every figure is as likely to be altered as any other. */
export function buildCases(articles: Article[], { seed, count, spread }: Plan): Case[] {
  const cases = (['Chinese', 'English'] as const).flatMap((language) => {
    const library = articles.filter((article) => article.language === language);
    const targets = library.flatMap((article, index) => {
      const figures = findFigures(article);
      return figures.map((target) => ({ index, figures, target }));
    });
    if (targets.length === 0 || library.length < PASSAGES) return [];
    const random = seededRandom(`${seed} ${language}`);
    return Array.from({ length: count }, () => {
      const { index, figures, target } = random.pick(targets);
      const wrong = mistake(target.kind, target.value, random);
      const given = passages(library, index, spread, random);
      return {
        ...rewrite(library[index]!, figures, { target, value: wrong }, random),
        hidden: given.some((passage) => holds(passage, target.spell(wrong))),
        sources: given.map(({ text, title }) => ({ text, doc_title: title })),
      };
    });
  });
  if (cases.length > 0) return cases;
  throw new UsageError(
    `No case can be built. It takes ${PASSAGES} articles in one language, and a figure in one of them.`,
  );
}

function findFigures({ text, language }: Article): Found[] {
  const found: Found[] = [];
  for (const kind of KINDS[language]) {
    for (const match of text.matchAll(kind.pattern)) {
      const figure = { ...kind.read(match), kind, start: match.index, text: match[0] };
      const isYear = kind.name === 'duration' && figure.value > 1000;
      if (figure.value > 0 && !isYear && !found.some((other) => overlap(figure, other))) found.push(figure);
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

const overlap = (a: Found, b: Found) =>
  a.start < b.start + b.text.length && b.start < a.start + a.text.length;

function holds(article: Article, spellings: string[]): boolean {
  const opens = spellings.some((spelling) => article.text.replace(/^[#\s]+/, '').startsWith(`${spelling} `));
  return opens || findFigures(article).some(({ spell, value }) => spell(value)[0] === spellings[0]);
}

function rewrite(
  article: Article,
  figures: Found[],
  { target, value }: { target: Found; value: number },
  random: Random,
): Omit<Case, 'sources' | 'hidden'> {
  const wrong = random.pick(target.spell(value));
  let [faithful, altered, from] = ['', '', 0];
  for (const figure of figures) {
    const between = article.text.slice(from, figure.start);
    const right = random.pick(figure.spell(figure.value).filter((spelling) => spelling !== figure.text));
    faithful += between + right;
    altered += between + (figure === target ? wrong : right);
    from = figure.start + figure.text.length;
  }
  const rest = article.text.slice(from);
  return {
    language: article.language,
    kind: target.kind.name,
    origin: `${article.file}:${article.line}+${target.start}`,
    change: `${target.text} -> ${wrong}`,
    faithful: faithful + rest,
    altered: altered + rest,
  };
}

/** The article among four of its neighbours, which share its subject and often its figures, as retrieved ones do. */
function passages(library: Article[], index: number, spread: number, random: Random): Article[] {
  const others = [
    ...library.slice(Math.max(0, index - spread), index),
    ...library.slice(index + 1, index + 1 + spread),
  ];
  const chosen = Array.from(
    { length: PASSAGES - 1 },
    () => others.splice(random.below(others.length), 1)[0]!,
  );
  chosen.splice(random.below(PASSAGES), 0, library[index]!);
  return chosen;
}
