import { byId, element } from './dom.js';
import { showFault } from './fault.js';
import { hasText, label } from './language.js';
import { splitAnswer } from './marks.js';

const OUR_FIELDS = ['n', 'doc_title', 'doc_id', 'score', 'text', 'truncated', 'uri', 'sha256'];
const CLAUSE_FIELD = /^(clause|article|section)(_number|_no|_title)?$/;

/** The nodes of one result. Warnings stand first, as they do for a model. */
export function resultNodes(result, readWhole) {
  const { answer, answer_uri, sources, warnings } = result;
  const answerNodes = (text) => splitAnswer({ ...result, answer: text }).map(answerNode);
  const paragraph = element('p', foreign('answer', answer), ...answerNodes(answer));
  const opened = splitAnswer(result).find(({ cite }) => cite)?.cite ?? 1;
  const items = sources.map((source) => sourceItem(source, source.n === opened, readWhole));
  return [
    warnings.length > 0 && element('ul', { className: 'notice warnings' }, ...warnings.flatMap(warningItems)),
    answer && label(element('h3'), 'answer'),
    answer && paragraph,
    answer_uri && wholeButton(paragraph, async () => answerNodes(await readWhole(answer_uri))),
    items.length > 0 && label(element('h3'), 'sources'),
    items.length > 0 && element('ol', { className: 'sources' }, ...items),
    items.length > 0 && label(element('p', { className: 'hint' }), 'caution'),
  ].filter(Boolean);
}

/** A warning's message is written for a model, in English. It stands in where the page has no text of its own. */
function warningItems({ code, figure, message }) {
  const name = figure ? `figure.${code}` : `warning.${code}`;
  if (!hasText(name)) return [element('li', {}, message)];
  const count = /(\d+) more warnings/.exec(message)?.[1];
  return [label(element('li'), name, { figure }), count && label(element('li'), 'moreWarnings', { count })];
}

function answerNode({ text, flagged, cite }) {
  if (flagged) return element('mark', {}, text);
  if (!cite) return text;
  const onclick = (event) => {
    event.preventDefault();
    byId(`source-${cite}`).open = true;
    byId(`source-${cite}`).querySelector('summary').focus();
  };
  return element('a', { className: 'cite', href: `#source-${cite}`, onclick }, text);
}

function sourceItem(source, open, readWhole) {
  const { title, clause, facts } = describe(source);
  const name = title ? element('span', foreign('title', title), title) : label(element('span'), 'untitled');
  const summary = element(
    'summary',
    {},
    element('span', { className: 'number' }, `[${source.n}]`),
    element('span', {}, name, clause && element('span', foreign('clause', clause), clause)),
  );
  const passage =
    source.text || source.truncated
      ? element('blockquote', foreign('passage', source.text), source.text)
      : label(element('p', { className: 'hint' }), 'noPassage');
  const details = element(
    'details',
    { id: `source-${source.n}`, open },
    summary,
    passage,
    source.truncated && wholeButton(passage, async () => [await readWhole(source.uri)]),
    facts && element('p', foreign('hint', facts), facts),
  );
  return element('li', {}, details);
}

/** The backend's own fields are unknown: the usual names for a clause join the title, and the rest are listed. */
function describe(source) {
  const fields = Object.entries(source).filter(
    ([key, value]) => !OUR_FIELDS.includes(key) && typeof value !== 'object' && value !== '',
  );
  const clauses = fields.filter(([key]) => CLAUSE_FIELD.test(key)).map(([, value]) => value);
  const others = fields.filter(([key]) => !CLAUSE_FIELD.test(key)).map((field) => field.join(': '));
  return {
    title: source.doc_title || source.doc_id,
    clause: [...new Set(clauses)].join(' '),
    facts: [source.doc_title && source.doc_id, ...others].filter(Boolean).join(' · '),
  };
}

function wholeButton(cutText, readNodes) {
  const button = label(element('button', { type: 'button', className: 'quiet' }), 'showWhole');
  const fault = element('p', { className: 'fault', role: 'alert' });
  const box = element('div', { className: 'whole' }, button, fault);
  button.onclick = async () => {
    try {
      cutText.replaceChildren(...(await readNodes()));
      cutText.tabIndex = -1;
      cutText.focus({ preventScroll: true });
      box.remove();
    } catch (error) {
      showFault(fault, error);
    }
  };
  return box;
}

/** A document's text is in its own language, which picks the glyphs, the line spacing and a reader's voice. */
function foreign(className, text) {
  return { className, lang: /\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en' };
}
