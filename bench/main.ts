import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { errorCode, errorMessage, UsageError } from '../lib/errors.ts';
import { startBackend } from './backend.ts';
import { PARTS } from './parts/index.ts';
import type { Findings } from './parts/part.ts';
import { findPython } from './python.ts';
import { chart } from './report/chart.ts';
import { describeMachine } from './report/machine.ts';
import { withSections } from './report/page.ts';
import { targetTable, verdict } from './report/targets.ts';

const PAGE = 'docs/benchmark.md';
const QUICK_SHARE = 1 / 20;

const USAGE = `Usage: npm run bench -- [PART...] [--quick | --write]

  PART     ${Object.keys(PARTS).join(', ')} (default: all)
  --quick  Very few calls, to see that the benchmark works. Its figures mean nothing.
  --write  Runs every part, and rewrites the tables and the chart of ${PAGE}

BENCH_PYTHON names a Python that has the mcp package (default: python3, if it has).`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      quick: { type: 'boolean' },
      write: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return print(USAGE);
  const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown !== undefined) throw new UsageError(`There is no part "${unknown}".`);
  if (values.write && (values.quick || positionals.length > 0)) {
    throw new UsageError('--write publishes one whole run. Leave out --quick and the names of parts.');
  }

  const python = findPython(process.env.BENCH_PYTHON);
  const sections: Record<string, string> = { machine: describeMachine(python) };
  print(`${sections.machine}\n`);
  const backend = await startBackend();
  const sized = (count: number): number => Math.ceil(values.quick ? count * QUICK_SHARE : count);
  const found: Findings[] = [];
  for (const [name, part] of Object.entries(PARTS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    print(`## ${name}\n`);
    const findings = await part({ backend, python, sized });
    found.push(findings);
    sections[name] = findings.markdown;
    print(`${findings.markdown}\n`);
  }
  backend.close();
  if (values.quick) return print('Every reply was right. A quick run is too short to judge the targets.');

  const targets = found.flatMap((findings) => findings.targets);
  sections.targets = targetTable(targets);
  print(`## targets\n\n${sections.targets}\n`);
  const panels = found.flatMap((findings) => findings.panels ?? []);
  if (panels.length > 0) save(`${values.write ? 'docs' : '.cache'}/benchmark.svg`, chart(panels));
  if (values.write) save(PAGE, withSections(readFileSync(PAGE, 'utf8'), sections));
  return targets.some((target) => verdict(target) === 'missed') ? 1 : 0;
}

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  print(`Wrote ${path}`);
}

function print(text: string): 0 {
  console.log(text);
  return 0;
}

try {
  process.exitCode = await main();
} catch (error) {
  if (!(error instanceof UsageError || errorCode(error)?.startsWith('ERR_PARSE_ARGS'))) throw error;
  console.error(`${errorMessage(error)}\n\n${USAGE}`);
  process.exitCode = 2;
}
