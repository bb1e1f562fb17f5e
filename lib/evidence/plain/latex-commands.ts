const SYMBOLS = {
  '≤': 'le leq leqslant leqq',
  '≥': 'ge geq geqslant geqq',
  '<': 'lt textless',
  '>': 'gt textgreater',
  '≠': 'ne neq',
  '≈': 'approx simeq',
  '~': 'sim thicksim textasciitilde',
  '±': 'pm textpm',
  '×': 'times texttimes ast',
  '÷': 'div',
  '·': 'cdot cdotp bullet centerdot',
  '°': 'circ degree textdegree',
  '℃': 'celsius textcelsius degreeCelsius',
  '%': 'percent',
  '‰': 'permil textperthousand',
  '′': 'prime',
  '§': 'S',
  '…': 'dots ldots cdots',
  '→': 'to rightarrow',
  '∞': 'infty',
  '√': 'sqrt',
  '∑': 'sum',
  '/': 'slash per',
  '[': 'lbrack',
  ']': 'rbrack',
  μ: 'mu upmu textmu micro',
  Ω: 'Omega ohm',
  Δ: 'Delta',
  Φ: 'Phi',
  α: 'alpha',
  β: 'beta',
  γ: 'gamma',
  δ: 'delta',
  ε: 'epsilon varepsilon',
  η: 'eta',
  θ: 'theta',
  λ: 'lambda',
  π: 'pi',
  ρ: 'rho',
  σ: 'sigma',
  τ: 'tau',
  φ: 'phi varphi',
  ω: 'omega',
  ' ': 'quad qquad enspace space thinspace',
  '':
    'mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak mathscr mathnormal mathord mathop mathbin mathrel ' +
    'boldsymbol pmb bm rm bf it sf tt cal text textrm textbf textit textsf texttt textup textnormal mbox operatorname ' +
    'left right big Big bigl bigr displaystyle textstyle scriptstyle scriptsize small limits ' +
    'boxed overline underline bar hat tilde vec dot SI si qty num unit',
};

/** What each command is written as. Those that only style what follows are written as nothing. */
export const COMMANDS = new Map(
  Object.entries(SYMBOLS).flatMap(([symbol, names]) =>
    names.split(' ').map((name) => [name, symbol] as const),
  ),
);
