// The words with which an answer declines or advises, and with which a draft speaks of the law or of itself.

// Without such a word before it, 法规未规定 is a claim about the law.
const SOURCES =
  '(?:提供|检索到|现有|上述)的?(?:法规|标准|条款)|资料|文档|文件|材料|信息|内容|上下文|知识库|来源|片段|检索结果|参考|条文|文中';
const ENGLISH_SOURCES =
  '(?:documents?|sources?|passages?|context|texts?|excerpts?|materials?|information|results|knowledge base|(?:provided|retrieved) (?:regulation|standard|rule)s?)';
// These name only what the model was given, whereas a rule may speak of 材料 and "documents" too.
const GIVEN = `(?:(?:提供|检索到|所给|给定|现有|上述)的?(?:${SOURCES}|法规|标准)|知识库|上下文|检索结果)`;
const ENGLISH_GIVEN = `(?:(?:provided|retrieved|given|available) ${ENGLISH_SOURCES}|the (?:sources|passages|excerpts|context|knowledge base))`;
const ENGLISH_SUBJECT = String.raw`\b${ENGLISH_SOURCES}(?: provided| given| retrieved)?`;
export const REFUSAL = new RegExp(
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
export const COVERS_ONLY = new RegExp(
  String.raw`(?:${SOURCES})[中里]?(?:仅|只|主要)(?:涉及|包含|提到|提及|涵盖|介绍)|\b${ENGLISH_SOURCES} (?:only (?:cover|mention|discuss|address)|(?:cover|mention|discuss|address)\w{0,2} only)`,
  'i',
);
export const AND_NOT =
  /^\s*(?:[但而并]{0,2}(?:不|未|没有)(?:涉及|包含|包括|涵盖)|(?:and |but )?not\b(?! (?:more|less|later)))/i;
export const TOPIC =
  /^\s*(?:关于|对于|至于|有关|针对|就|您(?:所?问|提到|询问)的|regarding|as for|as to|about|for|on)/i;
export const CONTRAST = /但是?|不过|然而|\b(?:but|however|although|though)\b/i;
export const ADVICE =
  /(?:^|[\s.、)）您我也则还议])建议(?!书|的)|^\s*(?:请(?!求)|[如若]果?您?(?:需要?|想)(?:了解|查询|进一步))|咨询(?:专业|律师|当地|相关)|仅供参考|如有(?:疑问|需要|其他问题)|希望(?:以上|这些|对您|能)|为准[。.]?$(?<=(?:原文|官方|最新|实际)[^，]{0,12})|\b(?:I|we) (?:would )?(?:recommend|suggest|advise|hope)|\bit is (?:advisable|recommended|best)|^\s*(?:please|consult|let me know|if you (?:can|could) (?:share|provide))\b|\byou (?:may|might) (?:want|wish)|\byou should (?:consult|check|verify|confirm)/i;

export const ADVICE_HEADING =
  /^\P{L}*(?:[一二三四五六]、)?(?:合规|整改|后续|实施)?建议\P{L}*$|^\P{L}*recommendations?\P{L}*$/iu;

/** A law, a penalty or a limit. A draft's sentence that names one is not the writer's own fact. */
export const OF_THE_LAW =
  /法[律规](?![部组科处室]|顾问)|条例|(?<!公司|内部)(?:规定|办法|标准(?![工件配]))|国标|[依违]法|法定|罚|吊销|没收|责令|应当|不得|禁止|限值|[上下]限|[不未][超低高少大小]|至[少多]|最[高低多少长短](?!的是)|\b(?:laws?|acts?|regulations?|rules?|standards?|fine[sd]?|penalt\w+|shall|limits?|at (?:least|most)|maximum|minimum|not? (?:more|less|later) than)\b/i;

/** The columns of a draft's table that hold the writer's own facts. */
export const OWN_COLUMN =
  /序号|编号|项次|负责人|责任(?:人|部门)|状态|进度|完成|计划|备注|证据|实测|[测试验查]结果|现状|预算|^(?:#|no\.?|owner|status|due(?: date)?|result|measured|remarks?|evidence)$/i;

export const EXAMPLE = /举例|例如|比如|假[设如]|为例|\b(?:for (?:example|instance)|suppose|e\.g\.)/i;
export const TOTAL = /[合总共]计|即|折合|\bin total\b/i;

/** What gives quoted words as the text's own. */
export const GIVEN_AS_TEXT =
  /规定|写明|写道|写着|载明|指出|明确|要求|原文|表述|措辞|条文|所称|定义|[条款项》][：:，,]?\s*$|\b(?:stat(?:es?|ed|ing)|says?|reads?|provid(?:es|ing)|requires?|specif(?:ies|y)|defines?|stipulates?|mandates?|words|wording|according to|quot\w+)\b/i;
// What the answer makes up as an example, or puts in somebody's mouth.
export const OWN_WORDS =
  /(?:例如|比如|如|俗称|通常所说的|所谓的?|理解为|相当于|并非|不是|而非|没有|未)[^“"「]{0,4}$|\b(?:e\.g\.|for example|such as|like|so-called|not)[^“"]{0,12}$/i;

/** What stands before a mark that covers the words after it. */
export const LEADS_IN = /(?:^|[\n。，；,;.而]|根据|依据|按照|见|》|according to|per|in|while|and|but) ?$/i;
