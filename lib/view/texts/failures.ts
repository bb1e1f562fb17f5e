import type { FailedOutcome } from '../../contract/outcome.ts';
import type { Language } from '../language.ts';
import { wording } from './texts.ts';

type Failures = Record<FailedOutcome | 'not_passed_on' | 'unknown', string>;

const en: Failures = {
  invalid: 'The request was not accepted. The text may be empty or too long; change it and try again.',
  forbidden: 'Your account may not use this service. Ask your administrator for access.',
  not_found: 'This text is no longer kept, or it was given to someone else. Ask the question again.',
  rate_limited: 'You have sent many requests in a short time. Wait a minute, then try again.',
  busy: 'The regulation service is busy with other questions. Try again in a minute.',
  stopping: 'The service is restarting. Try again in a moment.',
  hung_up: 'The connection closed before the answer came. Ask again.',
  unreachable: 'The regulation service cannot be reached. Try again later, or tell your administrator.',
  deadline: 'The regulation service did not answer in time. Try again, or ask a narrower question.',
  token_refused: 'The regulation service no longer accepts your sign-in. Sign in again.',
  request_refused: 'The regulation service refused this question. Reword it, or tell your administrator.',
  backend_error:
    'The regulation service failed while it was answering. Try again, or tell your administrator.',
  contract_broken: 'The regulation service sent a reply that cannot be read. Tell your administrator.',
  audit_failed: 'The audit log cannot be written, so no answers are given for now. Tell your administrator.',
  records_unavailable: 'The records cannot be read just now. Try again later, or tell your administrator.',
  internal_error: 'Something went wrong in this service. Try again, or tell your administrator.',
  not_passed_on: 'This chat did not pass the text on. Ask the assistant to read the whole source.',
  unknown: 'The request failed. Try again, or tell your administrator.',
};

const zh: Failures = {
  invalid: '请求未被接受，内容可能为空或过长。请修改后重试。',
  forbidden: '您的账号无权使用本服务。请联系管理员开通。',
  not_found: '该文本已过期，或不属于您的查询。请重新提问。',
  rate_limited: '您的请求过于频繁。请稍等一分钟再试。',
  busy: '法规服务正忙于处理其他问题。请稍等一分钟再试。',
  stopping: '服务正在重启。请稍后重试。',
  hung_up: '尚未收到回答，连接已断开。请重新提问。',
  unreachable: '无法连接法规服务。请稍后重试，或联系管理员。',
  deadline: '法规服务未能按时回答。请重试，或缩小问题的范围。',
  token_refused: '您的登录已失效，法规服务不再接受。请重新登录。',
  request_refused: '法规服务拒绝了这个问题。请换一种问法，或联系管理员。',
  backend_error: '法规服务在回答时出错。请重试，或联系管理员。',
  contract_broken: '法规服务返回的内容无法识别。请联系管理员。',
  audit_failed: '审计日志无法写入，暂时不能提供回答。请联系管理员。',
  records_unavailable: '暂时无法读取记录。请稍后重试，或联系管理员。',
  internal_error: '本服务内部出错。请重试，或联系管理员。',
  not_passed_on: '此聊天客户端未传回全文。请让助手读取该来源的全文。',
  unknown: '请求失败。请重试，或联系管理员。',
};

/** Why a call failed, for a person. An outcome that a later release added gets a general wording. */
export function failureText(outcome: string | undefined, language: Language): string {
  return wording(language === 'en' ? en : zh, outcome);
}
