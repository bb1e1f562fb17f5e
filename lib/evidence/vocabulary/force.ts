// The words that say whether a thing must, may or must not be done, and when.

export type Force = 'exempt' | 'forbid' | 'must' | 'may' | 'able' | 'not' | 'none';

/** The first that matches wins, so those that hold another come first. */
export const FORCE_WORDS: [Force, string][] = [
  [
    'exempt',
    String.raw`无[需须]|不[必用]|不需要?|可以?不|\b(?:need not|(?:not|\w+n['’]t) (?:be )?(?:required|obliged|obligated|have|need) to)\b`,
  ],
  [
    'forbid',
    String.raw`不得|禁止|严禁|不准|不允许|不可以?(?!抗|[或避])|不能够?|不应[当该]?|应当?[不无]|无权|\b(?:(?:must|shall|may|should|can) ?(?:not|never)|(?:can|mustn|shouldn)['’]t|(?:is|are) not to|not (?:be )?(?:allowed|permitted)|prohibited|forbidden)\b`,
  ],
  [
    'must',
    String.raw`应[当该]|必须|(?<![相适对供反响效感回答])应(?![急用对聘诉])|须|\b(?:must|shall|required to|ha(?:s|ve) to|obliged to)\b`,
  ],
  [
    'may',
    String.raw`可以?(?:视情况|酌情|自行)(?:决定是否)?|可以|允许|(?<![许认])可(?![能靠见行疑燃])|\b(?:may(?! \d)|can|(?:allowed|permitted) to)\b`,
  ],
  ['able', '有权|(?<![功性可职智节动才技效])能够?(?![力源量耗效否见])'],
  [
    'not',
    String.raw`不予|(?<!而)不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有|无(?![论线])|\b(?:not(?! only| all| always)|no(?!\.)|never)\b|n['’]t\b`,
  ],
];

// Words that merely begin like a negation: 不同, 无论, 未来, 非机动车.
const CHINESE =
  '不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有|没(?!收)|无(?![论线])|并非|禁止|严禁|勿';
const ENGLISH = String.raw`\b(?:not|no(?!\.)|never|cannot|neither|nor|without|prohibit\w*|forbid\w*)\b|n['’]t\b`;
export const NEGATION = new RegExp(`${CHINESE}|${ENGLISH}`, 'i');

// A rule can also be turned round with no "not": by an exception, or by a word that holds one.
export const EXCEPTION =
  /(?<![消排解拆清扣删免切])除|[仅才]|只(?!要)|否则|方[可能]|限于|\b(?:only|unless|except\w*|otherwise)\b/i;
export const OPPOSING =
  /免(?!费)|非(?!机动|常|道路)|否|拒绝|违[反规]|违法(?!所得)|防止|停止|限制|难以|缺[少乏]|丧失|失去|排除|\b(?:exempt\w*|exclu\w+|fail\w*|refus\w+|violat\w+|illegal|unlawful|avoid\w*|prevent\w*|ban(?:s|ned)?|barred|free|optional|outside|instead|rather|non-?\w+|dis(?:en|ab|al)\w+|off)\b/i;

export const MODAL = /应(?![急用对])|须|不得|禁止|可以|允许|有权|\b(?:must|shall|should|may)\b/i;

/** A phrase that takes back some of the rest. */
export const PROVISO =
  /^\P{L}*(?:但|除|否则|(?:but|however|except|unless)\b)|除外|另有|不适用|不在此限|从轻|减轻|[免不]予|无[需须]|不[必需]|可以?[不免]|豁免|\b(?:not (?:apply|required)|need not|exempt)\b/iu;

/** A sentence that takes back some of the one before it. */
export const BUT = /^\P{L}*(?:但|(?:but|however)\b)/iu;

const WHEN = String.raw`^\P{L}*(?:而|but )?(?:如|若|假如|倘若|即使|或|经(?!营)|对|(?:if|when|where|provided|subject to|for|or)\b)|[的时后前外][，,；;：:]?$|在.{1,12}[内间中]|的情况下|为准`;

/** A phrase that says when, or for what, the rest of its sentence holds. */
export const NARROWS = new RegExp([WHEN, PROVISO.source, EXCEPTION.source].join('|'), 'iu');

/** A lead-in whose items are cases or choices, and no rules by themselves. */
export const ONE_OF = /之一|任[一意]|任选|同时|情形|\b(?:any|one|either|all) of\b/i;

export const LIST_FOLLOWS = /下列|[如以]下|之一|\bfollow/i;

export const POINTS_TO_LIST = /^有下列\S{2}之一的.$/;

/** How a phrase opens that leans on the one before it. */
export const NO_SUBJECT = /^(?:[其该并且也还或但否]|(?:and|or|but|it|they|such)\b)/i;

export const DUTY = /应当|必须|[须应](?![急用对])|还[需要]|不得|禁止|\b(?:must|shall|required to)\b/gi;

/** A phrase that adds a duty, and takes nothing from those before it. */
export const FURTHER = /^\s*(?:并|且|and (?:also )?(?:must|shall)\b)/i;

/** A condition in so many words. */
export const IF =
  /^\P{L}*(?:但是?|而|but )?(?:如|若|假如|倘若|即使|if|when|where|unless)|[的时][，,；;：]?$|的情况下/iu;
export const REQUEST = /申请|请求|\b(?:wish|want|choose|elect)e?s? to\b/i;
export const PENALTY = /罚|责令|追究|没收|吊销|\b(?:fine[sd]?|penalt\w+|liable)\b/i;

/** After a "may", a further duty is its condition. In English, a last phrase may hold for both duties. */
export const ON_TERMS = /可以|\bmay\b|, and [^;]*,/i;
