// Much of an answer claims nothing about the sources: it orders, advises or declines.
import type { Span } from '../plain/plain.ts';
import type { Phrase, Sentence } from './sentence.ts';
import { textOf } from './spans.ts';

type Role = 'claim' | 'advice' | 'refusal';

// Without such a word before it, 法规未规定 is a claim about the law.
const SOURCES =
  '(?:提供|检索到|现有|上述)的?(?:法规|标准|条款)|资料|文档|文件|材料|信息|内容|上下文|知识库|来源|片段|检索结果|参考|条文|文中';
const ENGLISH_SOURCES =
  '(?:documents?|sources?|passages?|context|texts?|excerpts?|materials?|information|results|knowledge base|(?:provided|retrieved) (?:regulation|standard|rule)s?)';
// These name only what the model was given, whereas a rule may speak of 材料 and "documents" too.
const GIVEN = `(?:(?:提供|检索到|所给|给定|现有|上述)的?(?:${SOURCES}|法规|标准)|知识库|上下文|检索结果)`;
const ENGLISH_GIVEN = `(?:(?:provided|retrieved|given|available) ${ENGLISH_SOURCES}|the (?:sources|passages|excerpts|context|knowledge base))`;
const ENGLISH_SUBJECT = String.raw`\b${ENGLISH_SOURCES}(?: provided| given| retrieved)?`;
const REFUSAL = new RegExp(
  [
    '(?:未能?|没有?|无法|不能)(?:[从在][^，。]{1,16})?(?:找到|查到|检索到|查询到|搜索到|提及|提到|回答)',
    `(?:${SOURCES})[中里内]?(?:[均都并也尚暂]|目前|暂时){0,2}(?:未|没有|不|无|缺少|缺乏)(?:明确|直接|具体)?(?:[对就][^，。]{1,30})?(?:作出?|予以?)?(?:包含|包括|(?<=[中里].{1,3})含|涉及|涵盖|[谈讲论][到及]|提供|给出|说明|列出|记载|显示|收录|出现|规定|关于|有关|相关|足以)`,
    `(?:${SOURCES})[中里](?:[均都并也尚暂]|目前|暂时){0,2}(?:没有|未见|无)`,
    `(?:未|没有)在(?:${GIVEN}|资料|文档|片段)[中里](?:出现|提[及到]|涉及)(?![^，。]{0,12}[的时])`,
    '(?:^|我|我们|因此|所以|故|暂时?|目前)(?:无法|不能|难以)(?:据此|为您|向您)?(?:确定|确认|判断|提供|给出|得知|核实)',
    `不在[^，。]{0,4}${GIVEN}|${GIVEN}[^，。]{0,30}(?:无关|不相关)`,
    '(?:(?:未|没有)发现|^(?:目前|暂时?)?(?:没有|无))(?:任何)?(?:与|关于|有关)[^，。]{0,30}(?:条款|规定|内容|信息|资料)(?![的时])',
    // Not a rule's condition (找不到车主的), nor a lax inspection (检查不到位).
    '(?:找|(?<![检审调核排])查|查询|检索|搜索)不到(?![^，。]{0,12}[的时][，,]?$)',
    '抱歉|对不起|我不知道|暂无相关',
    String.raw`${ENGLISH_SUBJECT} (?:says? nothing|(?:is|are) silent|(?:ha(?:s|ve) no|lacks?(?: any)?) (?:details?|data|information))`,
    String.raw`(?:\bnot|n['’]t) (?:\w+ )?(?:among|in|part of) (?:the )?${ENGLISH_GIVEN}|n['’]t mentioned|\bnothing in (?:the|these) (?:\w+ )?${ENGLISH_SOURCES} (?:refers|mentions|says|covers|addresses|relates)`,
    String.raw`${ENGLISH_SUBJECT} (?:do|does|did) ?(?:not|n['’]t) (?:\w+ly )?(?:mention|contain|include|specify|provide|say|state|cover|address|give|list|discuss)`,
    String.raw`\b(?:I|we)(?: am|['’]m| was| are)? (?:could ?n[o'’]t|can ?not|can['’]t|did ?n[o'’]t|do ?n[o'’]t|unable to|not able to|found no|have no|sorry)`,
    String.raw`\bnothing (?:about|on|regarding) .{1,60}? in (?:the |these )?(?:\w+ )?${ENGLISH_SOURCES}`,
    String.raw`\bno (?:\w+ )?(?:mention|information|reference)\b|\bunable to answer|\bnone of the (?:\w+ )?(?:documents|sources|passages)`,
    String.raw`\bnot (?:mentioned|(?:found|covered|specified|included|given|stated|appear) (?:in|by) (?:any of )?(?:the|these|any) (?:\w+ )?(?:documents?|sources?|passages?|context|knowledge base))`,
  ].join('|'),
  'i',
);
// The two halves of "The documents only cover trucks, not GB 99999".
const COVERS_ONLY = new RegExp(
  String.raw`(?:${SOURCES})[中里]?(?:仅|只|主要)(?:涉及|包含|提到|提及|涵盖|介绍)|\b${ENGLISH_SOURCES} (?:only (?:cover|mention|discuss|address)|(?:cover|mention|discuss|address)\w{0,2} only)`,
  'i',
);
const AND_NOT =
  /^\s*(?:[但而并]{0,2}(?:不|未|没有)(?:涉及|包含|包括|涵盖)|(?:and |but )?not\b(?! (?:more|less|later)))/i;
const TOPIC =
  /^\s*(?:关于|对于|至于|有关|针对|就|您(?:所?问|提到|询问)的|regarding|as for|as to|about|for|on)/i;
const CONTRAST = /但是?|不过|然而|\b(?:but|however|although|though)\b/i;
const ADVICE =
  /(?:^|[\s.、)）您我也则还议])建议(?!书|的)|^\s*(?:请(?!求)|[如若]果?您?(?:需要?|想)(?:了解|查询|进一步))|咨询(?:专业|律师|当地|相关)|仅供参考|如有(?:疑问|需要|其他问题)|希望(?:以上|这些|对您|能)|为准[。.]?$(?<=(?:原文|官方|最新|实际)[^，]{0,12})|\b(?:I|we) (?:would )?(?:recommend|suggest|advise|hope)|\bit is (?:advisable|recommended|best)|^\s*(?:please|consult|let me know|if you (?:can|could) (?:share|provide))\b|\byou (?:may|might) (?:want|wish)|\byou should (?:consult|check|verify|confirm)/i;

/** The role of each phrase. Advice lasts to the end of its sentence, and a refusal takes in the topic before it. */
export function rolesOf({ text, phrases }: Sentence): Role[] {
  const words = phrases.map((phrase) => textOf(text, phrase));
  const only = words.findIndex((phrase) => COVERS_ONLY.test(phrase));
  const refuses = words.map(
    (phrase, i) => REFUSAL.test(phrase.trimStart()) || (only >= 0 && i > only && AND_NOT.test(phrase)),
  );
  const advice = words.findIndex((phrase) => ADVICE.test(phrase));
  return words.map((phrase, i) => {
    if (refuses[i] || (refuses.includes(true, i) && TOPIC.test(phrase))) return 'refusal';
    return advice >= 0 && i >= advice ? 'advice' : 'claim';
  });
}

/** The words of a refusal, without what it goes on to claim: "… do not mention it but it is 15 days". */
export function refusedPart(text: string, phrase: Phrase): Span {
  const words = textOf(text, phrase);
  const cue = Math.max(0, words.search(REFUSAL));
  const turn = words.slice(cue).search(CONTRAST);
  return { start: phrase.start, end: turn < 0 ? phrase.end : phrase.start + cue + turn };
}
