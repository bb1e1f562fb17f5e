import os from 'node:os';
import { type Figure, shown } from './measure.ts';

/** Also true of a value that is no number. */
export const misses = ({ value, atMost }: Figure): boolean => atMost !== undefined && !(value <= atMost);

export function tableOf(figures: Figure[]): string {
  const rows = figures.map((figure) => {
    const { name, value, unit, atMost, detail = '' } = figure;
    const target = atMost === undefined ? '' : `≤${atMost}${unit}${misses(figure) ? ', **missed**' : ''}`;
    return `| ${name} | ${shown(value)}${unit} | ${target} | ${detail} |`;
  });
  return ['| Figure | Measured | Target | From |', '|---|--:|--:|--:|', ...rows].join('\n');
}

/** The load shows whether the machine was busy with something else. */
export function describeMachine(): string {
  const hardware = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim()}`;
  return `Measured on ${hardware}, with Node ${process.versions.node}. The load at the start was ${shown(os.loadavg()[0]!)}.`;
}

/** The page with `markdown` between the markers `<!-- bench:NAME -->` and `<!-- /bench:NAME -->`. */
export function withSection(page: string, name: string, markdown: string): string {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`The page lacks ${open} and then ${close}. Put them back.`);
  return `${page.slice(0, start)}${open}\n\n${markdown}\n\n${page.slice(end)}`;
}
