import type { Source } from '../../contract/result.ts';
import type { Warning } from '../../contract/warning.ts';
import type { Examined } from './examine.ts';

const NO_SOURCES: Warning = {
  code: 'no_sources',
  message: 'The search found no sources, so nothing backs this answer. Tell the user, and do not rely on it.',
};

/** The warnings that hold whatever is cut. */
export function warningsOf({ sources, checked }: Examined): Warning[] {
  return [
    ...(sources.length === 0 ? [NO_SOURCES] : []),
    ...checked.warnings.map(({ places: _places, ...warning }) => warning),
  ];
}

export function truncation(sources: Source[], answerUri: string | undefined, fieldsCut: boolean): Warning[] {
  const cut = sources.filter(({ truncated }) => truncated).length;
  const message = [
    answerUri && `The answer was cut; call read_source with ${answerUri} to read it whole.`,
    cut > 0 &&
      `${cut} of ${sources.length} passages were cut at "…"; call read_source with a source's uri to read it whole.`,
    fieldsCut &&
      'Over-long titles or source fields were shortened or left out; read_source gives each passage.',
  ].filter(Boolean);
  return message.length > 0 ? [{ code: 'truncated', message: message.join(' ') }] : [];
}
