// Words that merely begin like a negation: 不同, 无论, 未来, 非机动车.
const CHINESE =
  '不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有|没(?!收)|无(?![论线])|并非|禁止|严禁|勿';
const ENGLISH = String.raw`\b(?:not|no(?!\.)|never|cannot|neither|nor|without|prohibit\w*|forbid\w*)\b|n['’]t\b`;
const NEGATION = new RegExp(`${CHINESE}|${ENGLISH}`, 'i');

// A rule can also be turned round with no "not": by an exception, or by a word that holds one.
const EXCEPTION =
  /(?<![消排解拆清扣删免切])除|[仅才]|只(?!要)|否则|方[可能]|限于|\b(?:only|unless|except\w*|otherwise)\b/i;
const OPPOSING =
  /免(?!费)|非(?!机动|常|道路)|否|拒绝|违[反规]|违法(?!所得)|防止|停止|限制|难以|缺[少乏]|丧失|失去|排除|\b(?:exempt\w*|exclu\w+|fail\w*|refus\w+|violat\w+|illegal|unlawful|avoid\w*|prevent\w*|ban(?:s|ned)?|barred|free|optional|outside|instead|rather|non-?\w+|dis(?:en|ab|al)\w+|off)\b/i;

export const hasNegation = (words: string): boolean => NEGATION.test(words);

export const hasException = (words: string): boolean => EXCEPTION.test(words);

export const isTurned = (words: string): boolean =>
  hasNegation(words) || hasException(words) || OPPOSING.test(words);
