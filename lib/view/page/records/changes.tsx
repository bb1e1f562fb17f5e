import { useMemo } from 'preact/hooks';
import type { Changes, Cited, DiffRun, SourceChange, StatementChange } from '../../../contract/changes.ts';
import { Evidence } from '../../evidence.tsx';
import { languageOf } from '../../language.ts';
import { Sign, verdictText } from '../../verdict.tsx';
import { Text, useLanguage } from '../language.tsx';

const BY_URGENCY = ['not_in_force', 'changed', 'not_returned', 'same'] as const;

/** What "Check again" found: the statements that got worse, what became of each passage, and then the whole check. */
export function ChangesFound({ changes, draft }: { changes: Changes; draft: boolean }) {
  const worse = changes.statements.filter((statement) => statement.worse);
  // A rewording can turn wrong and keep its verdict.
  const affected = changes.statements.filter(
    (statement) => !statement.worse && statement.state === 'changed',
  );
  const result = useMemo(() => ({ ...changes, sources: undefined }), [changes]);
  const language = useLanguage();
  return (
    <>
      <div class="changes">
        <Statements title="worse" statements={worse} changes={changes} />
        <Statements title="affected" statements={affected} changes={changes} />
        {BY_URGENCY.map((state) => {
          const sources = changes.sources.filter((source) => source.state === state);
          if (sources.length === 0) return null;
          return (
            <section key={state} data-state={state}>
              <h2>
                <Text name={`state.${state}`} values={{ count: sources.length }} />
              </h2>
              {state !== 'changed' && (
                <p class="hint">
                  <Text name={`about.${state}`} />
                </p>
              )}
              <ul>
                {sources.map((source) => (
                  <Passage {...source} />
                ))}
              </ul>
            </section>
          );
        })}
      </div>
      {changes.answer.trim() !== '' && (
        <Evidence result={result} display={changes.display} language={language} draft={draft} />
      )}
    </>
  );
}

function Statements(props: { title: 'worse' | 'affected'; statements: StatementChange[]; changes: Changes }) {
  const { title, statements, changes } = props;
  if (statements.length === 0) return null;
  return (
    <section class={title}>
      <h2>
        <Text name={title} values={{ count: statements.length }} />
      </h2>
      <ul>
        {statements.map((statement) => (
          <Statement statement={statement} changes={changes} />
        ))}
      </ul>
    </section>
  );
}

function Statement({ statement, changes }: { statement: StatementChange; changes: Changes }) {
  const language = useLanguage();
  const { before, verdict, state, shown = -1, start, end } = statement;
  const text =
    changes.display.statements[shown]?.words?.text ?? statement.text ?? changes.answer.slice(start, end);
  return (
    <li>
      <blockquote lang={languageOf(text)}>{text}</blockquote>
      <p class="facts">
        {before !== verdict && <span>{verdictText(before, 2, language)} →</span>}
        <strong>
          <Sign verdict={verdict} v={2} /> {verdictText(verdict, 2, language)}
        </strong>
        {state && state !== 'same' && (
          <span>
            <Text name={`because.${state}`} />
          </span>
        )}
      </p>
    </li>
  );
}

const citation = ({ title, clause, status }: Cited) => [title, clause, status].filter(Boolean).join(' · ');

function Passage({ n, before, now = before, diff }: SourceChange) {
  return (
    <li>
      <p>
        <b>[{n}]</b> {citation(before)}
        {citation(now) !== citation(before) && <strong> → {citation(now)}</strong>}
      </p>
      {diff && <Diff runs={diff} />}
    </li>
  );
}

/** Each text whole, on a line of its own. In one line, 十 struck out and 五 put in would read as 十五. */
function Diff({ runs }: { runs: DiffRun[] }) {
  const lang = languageOf(runs.map(({ text }) => text).join(''));
  return (
    <dl class="diff">
      <dt>
        <Text name="before" />
      </dt>
      <dd lang={lang}>
        {runs.map(({ text, change }) => (change ? change === 'removed' && <del>{text}</del> : text))}
      </dd>
      <dt>
        <Text name="now" />
      </dt>
      <dd lang={lang}>
        {runs.map(({ text, change }) => (change ? change === 'added' && <ins>{text}</ins> : text))}
      </dd>
    </dl>
  );
}
