import { run } from '../../judge/run.ts';

/** The figures of an answer that are warned of, given one passage. */
export function flagged(answer: string, passage: string, labels: string[] = []): (string | undefined)[] {
  return run(answer, [{ text: passage, locator: labels }]).warnings.map(({ figure }) => figure);
}
