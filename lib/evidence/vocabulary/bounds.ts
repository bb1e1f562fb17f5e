// The words that say which way a figure points. In each pattern, the last group holds those for "above".

const NOT = String.raw`(?:不得|不能|不应[当该]?|不可以?|不宜|不准|不允许|禁止|严禁|没有|不|未)(?:再|有)?|\b(?:(?:not|no|never|cannot)|\w+n['’]t) (?:(?:to|be|go|fall|for|take|weigh) ){0,2}`;
const ABOVE = String.raw`超过|超出|高于|高出|大于|多于|长于|晚于|迟于|(?<!\S)超|(?<=不)超|(?<=[不未已年届期])满(?![前后之时足])|(?<=[不未])(?:达到?|到|足)|\b(?:(?:more|greater|higher|longer|later|larger|faster|heavier) than|exceed(?:s|ed|ing)?|in excess of|(?:above|over|beyond)(?= ?$))`;
const BELOW = String.raw`低于|小于|少于|短于|早于|\b(?:(?:less|fewer|lower|shorter|earlier|sooner|smaller|slower) than|(?:below|under)(?= ?$))`;
export const COMPARISON = new RegExp(`(${NOT})?(?:(${ABOVE})|${BELOW})(?:或?等于)?`, 'gi');

const LEAST = String.raw`至少|最少|最低|最短|最小|最早|起码|下限|\b(?:at least|minimum|at the earliest)\b`;
const MOST = String.raw`至多|最多|最高(?!人民)|最长|最大|最迟|最晚|至迟|上限|\b(?:at most|maximum|up to|capped at|at the latest)\b`;
// 最早提前3个月 is at most three months ahead, so such words say nothing plain of the figure's size.
export const EXTREME = new RegExp(`(?!(?:最[早迟晚]|至迟).{0,4}提前)(?:(${LEAST})|${MOST})`, 'gi');
export const SIGN = /(?:([≥≧⩾>＞]=?)|[≤≦⩽<＜]=?|\bwithin(?: the (?:first|next))?) ?$/gi;

const AFTER_ABOVE = String.raw`[及或]?以上|[以之]外|起步|[以之]后|or (?:more|greater|higher|longer|later|above|over)\b(?! than)|and (?:above|over|up)\b|(?:at least|minimum|at a minimum)\b(?= ?(?:$|[^\w ]))`;
const AFTER_BELOW = String.raw`[及或]?以下|[以之]?内|[以之]前|封顶|or (?:less|fewer|lower|shorter|earlier|below|under)\b(?! than)|and (?:below|under)\b|(?:at most|maximum)\b(?= ?(?:$|[^\w ]))`;
// A conversion or （含） may stand between: "4,536 kg (10,000 lb) or less".
export const SUFFIX = new RegExp(
  String.raw`^[)）]? ?(?:[(（][^()（）]{1,24}[)）] ?)?(?:(${AFTER_ABOVE})|${AFTER_BELOW})`,
  'gi',
);
export const DATE_SUFFIX = /^ ?(?:([后起])|前)/g;
export const DATE_PREFIX = /\b(?:(after|from|since)|before|by|until) $/gi;
export const RANGE = /^ ?(?:[(（][^()（）]{1,24}[)）] ?)?(?:[至到~～–—-]|to) ?$/;

/** Before a bound, these make it a demand. */
export const DEMANDS =
  /(?:应当?|必?须|需要?|要|可以?|允许)(?:保持|控制)?在? ?$|\b(?:(?:must|shall|should|may|can|to)(?: be| stay| remain| be kept)?) $/i;
// The 违法 of 处违法所得二倍以下的罚款 names the offence, and turns no bound round.
export const FINE = /罚款|处罚|拘留/;
export const LAPSE = /^(?:.{1,8}[日天月年])?[仍还都]?(?:未|没有)/;
export const A_CASE = /如果?|若|一旦|[的时者][，,]?$|[即则就将会]|属于?|视为|\b(?:if|when|where|once)\b/i;
