import type { Texts } from './en.ts';

const named = (source?: number): string => (source ? `来源 [${source}] ` : '有一条来源');

export const zh: Texts = {
  cautions: {
    still_working: () => '回答仍在生成中。',
    no_sources: ({ kind }) =>
      kind === 'passages'
        ? '未检索到任何条文。请换一种说法再试。'
        : '未检索到任何来源，此回答没有依据，请勿采用。',
    truncated: () => '结果较长，部分内容已在“…”处截断。',
    unsupported_figure: ({ figure }) => `来源中未找到“${figure}”。`,
    figure_from_question: ({ figure }) => `“${figure}”出自问题，来源中未找到。`,
    dangling_citation: ({ figure }) => `${figure} 引用的来源不存在。`,
    figures_not_checked: () => '部分或全部数字未能与来源比对。',
    empty_answer: () => '法规服务没有给出回答。请重新提问，或换一种问法。',
    incomplete_answer: () => '回答似乎中途中断。请重新提问以获取完整内容。',
    source_not_in_force: ({ source, status }) =>
      `${named(source)}可能不是现行有效的文本${status ? `（标注为“${status}”）` : ''}。请确认适用的版本。`,
    ignored_argument: () => '请求中含有本服务不认识的选项（如筛选条件），该选项未生效。',
    not_recorded: () => '此结果未保存为记录。如日后需要，请自行保存。',
    statements_not_checked: () => '部分或全部语句未能与来源比对。',
    other_language: () => '部分语句与来源的语言不同，未比对措辞。请自行对照原文。',
    context_truncated: () => '法规服务在生成回答前截短了检索到的原文，回答可能遗漏其中的内容。',
    document_not_returned: ({ document = '文件' }) =>
      `问题提到的${document}似乎不在这些来源之中。请核对来源的标题。`,
    list_incomplete: () => '法规服务只列出了部分文件。',
    old_source: ({ source, date }) =>
      `${named(source)}最近一次检索于 ${date ? date.slice(0, 10) : '30 多天前'}，法规此后可能已有变化。`,
    unknown: ({ message }) => `服务提示：${message}`,
  },
  verdicts: {
    linked: '与原文措辞相同',
    reworded: '措辞不同，请对照原文',
    closest: '最接近的原文（旧版比对）',
    differs: '与原文不一致',
    not_found: '来源中未找到相近的原文',
    not_checked: '未比对',
    unknown: '请对照来源核对',
  },
  problems: {
    figure: '数字与原文不一致',
    mark: '该内容出自另一条来源或条款，与所标注的不符',
    party: '责任主体与原文不一致',
    direction: '上下限的方向与原文相反',
    polarity: '“应当、可以、不得”等表述与原文不一致',
    quotation: '来源中未找到所引的文字',
    document: '来源并非出自所提到的法规',
    unknown: '与原文不一致',
  },
  counts: {
    differs: (count) => `${count} 句与原文不一致`,
    reworded: (count) => `${count} 句措辞不同`,
    linked: (count) => `${count} 句与原文措辞相同`,
    closest: (count) => `${count} 句有最接近的原文（旧版比对）`,
    not_found: (count) => `${count} 句未找到相近原文`,
    not_checked: (count) => `${count} 句未比对`,
  },

  text: { answer: '回答', draft: '草稿' },
  sources: '来源',
  passages: (count) => `${count} 段原文`,
  warnings: '警告',
  first: '请先核对',
  statements: (other) => (other ? '其余语句' : '逐句对照'),
  chooseOne: '点选任一语句，即可与原文上下对照。',
  stepThrough: '逐句查看',
  chosen: '所选语句',
  position: (at, count) => `第 ${at} 句，共 ${count} 句`,
  previous: '上一句（←）',
  next: '下一句（→）',
  close: '关闭（Esc）',
  sourceSays: '原文',
  otherContext: '用词相同，但所在的标题、引导语或引用与原文不同。',
  nothingToQuote: '来源中没有这样的表述。',
  source: (n) => `来源 ${n}`,
  page: (page) => `第 ${page} 页`,
  untitled: '无标题文档',
  image: '图片未显示',
  noAnswer: '回答为空。',
  noPassage: '服务未返回此来源的原文。',
  showWhole: '显示全文',
  back: '返回所选语句',
  details: '技术详情',
  aboutReworded:
    '“措辞不同”指已找到最接近的条文且未发现冲突，但用词与原文不同；含义是否一致，须由读者对照判断。',
  aboutOlderCheck: '此记录由旧版比对生成：它只找出与各语句最接近的原文，两者的含义可能不同，请自行对照。',
  scope: '已将数字、上下限、引文和措辞与这些来源比对；未核查含义是否正确、内容是否完整。采用前请阅读原文。',
  nothingChecked: '没有语句经过比对。采用前请阅读原文。',
  unlisted: (count) => `文本较长，有 ${count} 句未作标记。`,
  marksFromZero: '回答中的来源从 0 开始编号，此处已改为从 1 开始。',

  searching: '正在检索法规库，可能需要一分钟或更久。',
  pending: '回答仍在生成中。再次提出同一问题即可取回。',
  cancelled: '检索已取消。',
  textOnly:
    '此聊天客户端只传回了结果的文本，无法在这里标注。如需逐句对照原文，请打开记录链接（如有），或到本服务的网页上提问。',
  openRecord: '打开记录',
  recordAt: '此回答的记录：',

  kinds: { answer: '问答记录', passages: '条文检索记录', draft: '草稿记录' },
  account: '账号',
  recordId: '记录编号',
  requestId: '请求编号',
  version: '服务版本',
  textHash: '正文的 SHA-256',
  recordHash: '记录的 SHA-256',
};
