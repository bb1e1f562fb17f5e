import { figure, table } from './table.ts';

export interface Target {
  name: string;
  /** Undefined if it could not be measured. */
  value: number | undefined;
  is: 'at most' | 'under' | 'at least';
  limit: number;
  unit?: string;
  digits?: number;
}

export function verdict({ value, is, limit }: Target): 'met' | 'missed' | 'skipped' {
  if (value === undefined) return 'skipped';
  return { 'at most': value <= limit, under: value < limit, 'at least': value >= limit }[is]
    ? 'met'
    : 'missed';
}

export function targetTable(targets: Target[]): string {
  const rows = targets.map((target) => {
    const { name, value, is, limit, unit = '', digits } = target;
    return [
      name,
      value === undefined ? 'not measured' : figure(value, digits) + unit,
      `${is} ${limit}${unit}: ${verdict(target)}`,
    ];
  });
  return table(['Figure', 'Measured', 'Target'], rows);
}
