import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import type { Figure, Part } from './measure.ts';
import { describeMachine, misses, tableOf, withSection } from './report.ts';

const PAGE = 'docs/benchmark.md';
const PARTS = ['runs', 'neighbours', 'size', 'memory', 'scaling', 'ways', 'records'];
const USAGE = `Usage: npm run bench -- [PART...] [--write]

  PART     ${PARTS.join(', ')} (default: all)
  --write  Puts the figures into ${PAGE}`;

async function run(part: Part): Promise<Figure[]> {
  const undos: (() => unknown)[] = [];
  try {
    return await part((undo) => void undos.unshift(undo));
  } finally {
    for (const undo of undos) await undo();
  }
}

const { values, positionals } = parseArgs({ strict: false });
const { write, ...unknown } = values;
if (Object.keys(unknown).length > 0 || positionals.some((name) => !PARTS.includes(name))) {
  console.error(USAGE);
  process.exit(unknown.help ? 0 : 2);
}

const style = { ...(await resolveConfig(PAGE)), filepath: PAGE };
async function report(name: string, markdown: string): Promise<void> {
  console.log(await format(`## ${name}\n\n${markdown}`, style));
  if (write)
    writeFileSync(PAGE, await format(withSection(readFileSync(PAGE, 'utf8'), name, markdown), style));
}

await report('machine', describeMachine());
for (const name of positionals.length > 0 ? positionals : PARTS) {
  const figures = await run((await import(`./parts/${name}.ts`))[name]);
  await report(name, tableOf(figures));
  if (figures.some(misses)) process.exitCode = 1;
}
