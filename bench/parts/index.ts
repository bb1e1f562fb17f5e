import { cpu } from './cpu.ts';
import { endurance } from './endurance.ts';
import { figures } from './figures.ts';
import { heaviest } from './heaviest.ts';
import type { Part } from './part.ts';
import { records } from './records.ts';
import { repeat } from './repeat.ts';
import { slow } from './slow.ts';
import { waiting } from './waiting.ts';

/** In the order that they run. Each fills the section of its name in the page. */
export const PARTS: Record<string, Part> = {
  cpu,
  repeat,
  slow,
  waiting,
  endurance,
  heaviest,
  records,
  figures,
};
