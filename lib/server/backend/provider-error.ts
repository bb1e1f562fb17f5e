// Many RAG services catch their LLM's exception and send its text as the answer. Regulations speak of errors,
// faults and timeouts too, so each rule here asks for more than such a word.
import { hasMarks } from '../../evidence/index.ts';
import { isRecord, parseJson } from '../../text/json.ts';

/** A longer text is an answer, unless it opens as only a program's error does. */
const MAX_MESSAGE_CHARS = 1000;
/** Room for 稍后再试 or " later" after a stock message. */
const MAX_ADVICE_CHARS = 8;

const anyOf = (...patterns: RegExp[]) => `(?:${patterns.map(({ source }) => source).join('|')})`;

/** What only a program writes. */
const DUMP = anyOf(
  /Traceback \(most recent call last\)/,
  /Error code: \d{3} - [{<]/,
  /(?:\w+\.)*[A-Z]\w+(?:Error|Exception|Timeout|Exhausted)[:(]/,
  /An error occurred \(\w+\) when calling/,
  /(?:Client|Server) error '\d{3} /,
  /\d{3} (?:Client|Server) Error: /,
  /\d{3} [A-Z_]{8,}\. \{/,
  /HTTPS?ConnectionPool\(/,
  /\[(?:Errno|WinError) -?\d+\]/,
  /status_code: \d{3}, /,
  /ERROR: [A-Z]+(?:_[A-Z]+)+ - /,
  /(?:<!DOCTYPE html>\s{0,9})?<html>\s{0,9}<head>\s{0,9}<title>[45]\d\d /,
  /(?:data: ?)?\[?\{\s*(?:["']\w+["']: ?["']error["']|["']error["']:)/,
);
const OPENS_WITH_DUMP = new RegExp(String.raw`^(?:\*\*ERROR\*\*|${DUMP})`);

/** A few words that announce a failure, up to where they end. */
const LEAD = new RegExp(
  `^${anyOf(
    /(?:(?:sorry|[\w-]+(?: API)?),? )?(?:an? )?(?:unexpected )?(?:error|exception)(?: code:? \d{3}| \d{3})?/,
    /(?:sorry, )?(?:an (?:unexpected )?error (?:has )?occurred|(?:I encountered|there was) an error)[\w ]{0,60}/,
    /(?:error (?:while |in |during )?\w+ing|failed to)[\w ]{0,60}/,
    /[\w ]{0,30}(?:call|request|generation) failed[\w ]{0,30}/,
    /(?:很?抱歉|对不起)?[，, ]*[\p{Script=Han}\w ]{0,20}(?:错误|失败|异常|出错了?)/u,
  )}(?=[:：,，.。!！\\]】(（]| [-({]|$)`,
  'iu',
);

/** What fails in a service, and is no part of a vehicle. */
const CAUSE = new RegExp(
  anyOf(
    /\b(?:LLM|API|OpenAI|Anthropic|Ollama|DashScope|DeepSeek|Milvus|tokens?|quota|request[ _]id)\b/,
    /rate[ _]?limit|api[ _]key|context[ _](?:length|window)|timed out|overloaded|model \S{1,60} not found/,
    /insufficient_(?:quota|balance)|CUDA (?:error|out of memory)|model (?:is )?not (?:found|loaded)/,
    /healthy upstream|upstream connect|connection (?:refused|reset|error)|(?:status(?:[ _]code)?|HTTP|error(?: code)?)[ :=]{1,2}[45]\d\d\b/,
    /(?:generat|process)\w+ (?:the |an? |your )?(?:answer|response|question|request|query)|try again/,
    /大模型|模型(?:调用|服务|请求)|调用模型|生成(?:回答|答案|回复)|(?:回答|答案|回复)生成|处理您的/,
    /稍后[再重]?试|请重试|余额不足|限流|(?:请求|连接)超时(?![后时的])|服务不可用|状态码[ :：为]{0,2}[45]\d\d\b/,
  ),
  'i',
);
const HOLDS_DUMP = new RegExp(DUMP);

/** The providers' own messages, which stand with no lead. */
const STOCK_MESSAGE = new RegExp(
  `^${anyOf(
    /(?:HTTP )?(?:[45]\d\d:? )?(?:internal server error|bad gateway|gateway time-?out|too many requests)/,
    /(?:HTTP )?(?:[45]\d\d:? )?service (?:is )?(?:temporarily )?unavailable/,
    /(?:the )?(?:request|read operation) timed out|request timeout|connection (?:error|refused)|overloaded/,
    /rate limit (?:exceeded|reached(?: for .*)?)|insufficient (?:balance|quota)|(?:invalid|incorrect) api.key.*/,
    /you exceeded your current quota|this model's maximum context length is .*|resource has been exhausted.*/,
    /the (?:server|model|engine) (?:had an error|is (?:currently )?(?:overloaded|busy)).*/,
    /(?:input|output) data may contain inappropriate content/,
    /(?:很?抱歉[，,] ?)?(?:当前|AI ?|模型)?(?:服务器?|系统)(?:繁忙|暂时?不可用|内部错误)/,
    /请求(?:超时|过于频繁)|(?:账户)?余额不足/,
  )}(?:[.。!！]?$|[.。,，!！] ?(?:please|try again|请))`,
  'i',
);

/** Whether an answer is nothing but an error from the LLM's provider, or from the framework that called it. */
export function isProviderError(answer: string, sources: { text: string }[] = []): boolean {
  // Less a warning sign or a code fence.
  const text = answer.slice(0, 2 * MAX_MESSAGE_CHARS).replace(/^(?:```\w*|[\s\p{So}\p{Mn}])+/u, '');
  if (OPENS_WITH_DUMP.test(text)) return true;

  const words = text.replace(/^\[(?!\d)|^【(?!\d)|\*/g, '').trim();
  if (LEAD.test(words) && HOLDS_DUMP.test(words)) return true;
  if (text.length > MAX_MESSAGE_CHARS) return false;
  if (isErrorBody(text)) return true;
  const signs = signsIn(words);
  if (signs.length === 0 || hasMarks(text)) return false;
  // An answer says more than the message itself.
  if (signs.length === 1 && words.length <= signs.join('').length + MAX_ADVICE_CHARS) return true;
  // A standard may prescribe these very words, as what a charger must display.
  const passages = bare(sources.map((source) => source.text).join('\n'));
  return !signs.every((sign) => passages.includes(bare(sign)));
}

/** The words that make a text read as an error; none if it does not. */
function signsIn(words: string): string[] {
  const stock = STOCK_MESSAGE.exec(words);
  if (stock) return [stock[0]];
  const lead = LEAD.exec(words);
  const causes = words.match(new RegExp(CAUSE, 'gi'));
  // Of the lead, what failed: 认证失败, without the subject that an answer may put before it.
  return lead && causes ? [lead[0].slice(-4), ...causes] : [];
}

function bare(text: string): string {
  return text.toLowerCase().replace(/[\s\p{P}]+/gu, '');
}

/** An API's error as JSON. A user may ask for a fault code as JSON too, so the message decides. */
function isErrorBody(text: string): boolean {
  const body = parseJson(text);
  const message = isRecord(body) && (body.message ?? body.msg ?? body.detail);
  return typeof message === 'string' && (STOCK_MESSAGE.test(message) || CAUSE.test(message));
}
