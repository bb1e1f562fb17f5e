// The third step: one verdict for each statement, and the list of all findings.
import type { Verdict } from '../../contract/statement.ts';
import type { Linked, Linking } from '../link/index.ts';
import { isClose } from './closeness.ts';
import type { Finding, Judgement } from './findings.ts';
import { figureFlags, limitFlags, markFlags } from './flags.ts';
import { isComputed, isOwnFact, isTally, unsupportedIn } from './own-figures.ts';
import { isProved } from './proof.ts';
import { quotesOf } from './quote.ts';
import { firstOf } from './rule.ts';
import { RULES, RULES_FOR_QUOTES } from './rules/index.ts';
import { valuesOf } from './values.ts';

export function judge(linking: Linking): Finding[] {
  return [
    ...limitFlags(linking),
    ...linking.linked.flatMap((linked) => judgeStatement(linked, linking)),
    ...figureFlags(unsupportedIn(linking.answer.laterFigures, linking), linking),
    ...markFlags(linking),
  ];
}

function judgeStatement(linked: Linked, linking: Linking): Finding[] {
  const { statement, state, repeats } = linked;
  const near = repeats.length > 0 || isClose(linked, linking);
  const isOwn = isOwnFact(linked, linking) && (!near || isTally(linked, linking));
  const close = near && !isOwn;
  const unsupported = isOwn ? [] : unsupportedIn(statement.claimed, linking);
  const missing = unsupported.filter((figure) => !isComputed(figure, linked));
  const compared = { ...linked, missing, values: isOwn ? [] : valuesOf(linked, linking) };
  const proved = repeats.find((repeat) => isProved(compared, repeat, linking))?.provision;
  const rules = proved || isOwn ? [] : repeats.length > 0 ? RULES_FOR_QUOTES : RULES;
  const objection = firstOf(rules, (rule) => rule(compared, linking));

  const verdict = objection ? 'differs' : proved ? 'linked' : verdictOf(linked, close);
  const { against, ...said } = objection ?? {};
  const judgement: Judgement = {
    start: statement.start,
    end: statement.end,
    verdict,
    ...said,
    added: verdict === 'reworded' ? linked.added : [],
    quotes: quotesOf(compared, verdict, proved ? { sentence: proved } : against, close, linking),
    isOpening: verdict === 'not_checked' && (statement.role === 'opening' || statement.kind === 'lead-in'),
  };
  const isForeign = state === 'foreign' && statement.role !== 'opening' && statement.claims.length > 0;
  return [
    judgement,
    ...figureFlags(linking.answer.isDraft ? missing : unsupported, linking),
    ...(isForeign ? [{ code: 'other_language' as const }] : []),
  ];
}

function verdictOf({ statement: { role, claims, claimed }, state, terms }: Linked, close: boolean): Verdict {
  if (state !== 'compared' || role === 'opening' || claims.length === 0) return 'not_checked';
  if (close) return 'reworded';
  // "Yes." is too short to look for.
  return role === 'claim' && (terms.length > 1 || claimed.length > 0) ? 'not_found' : 'not_checked';
}
