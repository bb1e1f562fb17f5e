import { TITLE } from '../statements/link.ts';
import { matchesIn, startsIn } from '../statements/spans.ts';
import { isNameOfRules, isShortFor, nameOf } from '../statements/titles.ts';
import { type Check, firstOf, shown } from './check.ts';

const MAX_SOURCES = 50;

/** A 《regulation》 that no source is or names. */
export const checkDocument: Check = ({ statement, sources, links: [closest] }, { library, isInSources }) =>
  firstOf(matchesIn(statement.text, statement, TITLE), ({ start, end, match: [, name = ''] }) => {
    const conflict = { start, end };
    if (!isNameOfRules(name) || !statement.claims.some((phrase) => startsIn(phrase, conflict)))
      return undefined;
    const passages = library.passages.slice(0, MAX_SOURCES);
    // A source whose name is unknown, or in another language, may be the one meant.
    const own = library.passages[(closest?.source ?? sources[0] ?? 1) - 1];
    const ownName = own && nameOf(own);
    if (!ownName || passages.some((passage) => isShortFor(name, passage))) return undefined;
    if (isInSources(name.replace(/^中华人民共和国|[(（].*/g, ''))) return undefined;
    return {
      problem: 'document',
      message: `No source is or names ${shown(statement, conflict)}. Source ${own.n} is from "${ownName}".`,
      conflict,
    };
  });
