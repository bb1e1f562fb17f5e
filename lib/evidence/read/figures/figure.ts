/** One thing that a text says, in a form that is the same for all its spellings: `30 day`, `clause 12`. */
export type Fact = string;

export interface Figure {
  start: number;
  end: number;
  /**
   * What it measures or names, the same for figures that could be mistaken for each other: a unit's dimension,
   * `number`, `date`, `clause`, `standard` and so on. Absent for numbering and names.
   */
  kind?: string;
  /** What this figure lends support to, when it stands in a source. */
  states: Fact[];
  /**
   * The ways in which sources can support it, when it stands in an answer: every fact of any one list.
   * Empty for what is as likely a turn of phrase as a claim ("two reasons", 一次).
   */
  needs: Fact[][];
}

/** Reads one kind of figure. */
export interface Reader {
  /** The characters, other than Latin letters, with which one can start, as in a character class. */
  firsts: string;
  /** A pattern for the Latin words, in any case, with which one can start. */
  words?: string;
  /** The figure that starts exactly at `at` in folded text. */
  read: (text: string, at: number, previous?: Figure) => Figure | undefined;
}

export const DIGIT_CHARS = '0123456789';

/** This number occurs, whatever it measures. */
export const anyNumber = (value: number): Fact => `number ${value}`;

/** This number occurs with no word after it, as in a table whose unit is in the heading. */
export const loneNumber = (value: number | string): Fact => `lone ${value}`;

/** Removes the error of binary arithmetic, so that 1.1 × 100 is 110. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

const NAMES = new Set(
  'clause chapter subchapter table figure annex page standard stage category document'.split(' '),
);
const PERIODS = new Set(['day', 'working-day', 'month']);

/** Whether a figure names something, as 第九条, GB 7258 and M1 do. Other figures are values. */
export const isName = ({ kind = '' }: Figure): boolean => NAMES.has(kind);

export const isClaim = ({ needs }: Figure): boolean => needs.length > 0;

/** Any claim but a clause's number, which only says where the words stand. */
export const isClaimBesidesClause = (figure: Figure): boolean => isClaim(figure) && figure.kind !== 'clause';

export const isValue = (figure: Figure): boolean => isClaim(figure) && !isName(figure);

export const isPeriod = ({ kind = '' }: Figure): boolean => PERIODS.has(kind);

/** Whether one could be written by mistake for the other. 30 days and 6 months are both deadlines. */
export const areAlike = (a: Figure, b: Figure): boolean => a.kind === b.kind || (isPeriod(a) && isPeriod(b));

export const isSupported = ({ needs }: Figure, facts: Set<Fact>): boolean =>
  needs.some((need) => need.every((fact) => facts.has(fact)));
