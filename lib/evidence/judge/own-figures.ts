// Figures that no source has, and those among them that are the writer's own.
import type { Linked, Linking } from '../link/index.ts';
import { type Figure, isName, isPeriod, isSupported, isValue, rounded } from '../read/figures/figure.ts';
import type { Sentence } from '../read/sentence.ts';
import { textOf } from '../read/spans.ts';
import { EXAMPLE, OF_THE_LAW, TOTAL } from '../vocabulary/roles.ts';

export function unsupportedIn(figures: Figure[], { library: { read, facts } }: Linking): Figure[] {
  return read === 'no text' || read === 'in part'
    ? []
    : figures.filter((figure) => !isSupported(figure, facts));
}

/** Whether a draft's sentence, which is close to nothing, tells of the writer's own deadlines, budgets or counts. */
export function isOwnFact({ statement, cited, state }: Linked, { answer }: Linking): boolean {
  const isCited = cited.some(
    ({ mark, documents, sources }) => mark ?? (documents.length > 0 || sources?.length),
  );
  return (
    answer.isDraft &&
    state === 'compared' &&
    !isCited &&
    !statement.claimed.some(({ kind }) => kind === 'clause') &&
    !OF_THE_LAW.test(textOf(statement.text, statement))
  );
}

/** Whether its only new figures count things, where the provisions count none. Then it shares just their topic. */
export function isTally({ statement, links }: Linked, linking: Linking): boolean {
  const isCount = ({ kind }: Figure) => kind === 'count';
  const figures = unsupportedIn(statement.claimed, linking);
  return (
    figures.length > 0 &&
    figures.every(isCount) &&
    !links.some(({ provision }) => provision.figures.some(isCount))
  );
}

export const isExample = (statement: Sentence): boolean => EXAMPLE.test(textOf(statement.text, statement));

/** A date that follows from a provision's period, or a figure of a worked example. */
export function isComputed(figure: Figure, { statement, near, links }: Linked): boolean {
  const provisions = links.length > 0 ? links.map(({ provision }) => provision) : near.slice(0, 1);
  const theirs = provisions.flatMap(({ figures }) => figures).filter(isValue);
  if (figure.kind === 'date') return theirs.some(isPeriod) && !theirs.some(({ kind }) => kind === 'date');
  if (!isValue(figure) || !(isExample(statement) || TOTAL.test(textOf(statement.text, statement))))
    return false;

  const valueOf = ({ states: [fact = ''], kind }: Figure) =>
    Number.parseFloat(fact.replace('number ', '')) / (kind === 'percent' ? 100 : 1);
  const own = statement.figures.filter((each) => !isName(each)).map(valueOf);
  // One of its own figures and one of the rule's give another of its own.
  return own.some((given) =>
    theirs.map(valueOf).some((rule) => {
      const results = [given * rule, given + rule]
        .map(rounded)
        .filter((result) => result !== given && own.includes(result));
      return results.length > 0 && [given, ...results].includes(valueOf(figure));
    }),
  );
}
