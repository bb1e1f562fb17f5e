import { isFrom } from '../../link/cited.ts';
import { startsIn } from '../../read/spans.ts';
import { lettersOf } from '../../read/terms.ts';
import { nameOf } from '../../read/titles.ts';
import { firstOf, type Rule } from '../rule.ts';

/** A 《regulation》 that no source is or names. */
export const document: Rule = ({ statement, sources, state, near: [closest] }, { library }) =>
  firstOf(statement.citations, ({ name, documents }) => {
    const named = documents.find(({ title }) => title !== undefined);
    if (!named?.title || state === 'skipped' || !statement.claims.some((phrase) => startsIn(phrase, name)))
      return undefined;
    // A source whose name is unknown, or in another language, may be the one meant.
    const own = library.sources[(closest?.source ?? sources[0] ?? 1) - 1];
    const ownName = own && nameOf(own);
    if (!ownName || library.sources.some((source) => isFrom(source, named, [source]))) return undefined;
    if (library.letters.includes(lettersOf(named.title.replace(/^中华人民共和国|[(（].*/g, ''))))
      return undefined;
    return {
      problem: 'document',
      message: `No source is or names "${named.words}". Source ${own.n} is from "${ownName}".`,
      conflict: name,
    };
  });
