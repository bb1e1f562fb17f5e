// Words that merely begin like a negation: 不同, 无论, 未来, 非机动车.
const CHINESE = '不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有?|无(?![论线])|并非|禁止|严禁|勿';
const ENGLISH = String.raw`\b(?:not|no(?!\.)|never|cannot|neither|nor|without|prohibit\w*|forbid\w*)\b|n['’]t\b`;

const NEGATION = new RegExp(`${CHINESE}|${ENGLISH}`, 'i');

export const hasNegation = (words: string): boolean => NEGATION.test(words);

// A rule can also be turned round with no "not": by an exception, by "only", or by naming the offence.
const TURN =
  /[除仅只才否]|免(?!费)|非(?!机动|常|道路)|方[可能]|拒绝|违[反法规]|避免|防止|停止|限[于制]|难以|缺[少乏]|丧失|失去|排除|\b(?:only|unless|except\w*|exempt\w*|exclu\w+|fail\w*|violat\w+|illegal|unlawful|avoid\w*|prevent\w*|ban(?:s|ned)?|barred|free|optional|outside|instead|non-?\w+|dis(?:en|ab|al)\w+|off)\b/i;

export const isTurned = (words: string): boolean => hasNegation(words) || TURN.test(words);
