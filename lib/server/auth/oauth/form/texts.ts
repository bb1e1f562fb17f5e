import type { Language } from '../../../../view/language.ts';

const en = {
  signIn: 'Sign in',
  intro: 'Use the account that you have for the regulations service.',
  asking: 'App that is asking',
  unnamed: 'An app with no name',
  returnsTo: 'You return to',
  thisComputer: 'This computer',
  caution:
    'The app chose that name itself. Go on only if you just started this sign-in. The app can then use the service in your name, and never sees your password.',
  username: 'Username',
  password: 'Password',
  cancel: 'Cancel',
  cannot: 'This sign-in cannot go on',
  otherLanguage: '中文',
  forOperator: 'For the operator:',
  wrongPassword: 'The username or password is wrong.',
  accountRefused: 'The service refuses this account. It may be disabled or locked. Ask the operator.',
  timeout: 'The service did not answer in time. Try again. If that fails too, tell the operator.',
  incomplete: 'Fill in both the username and the password.',
  wait: (minutes: number) => `Too many sign-in attempts. Try again in ${minutes} min.`,
  busy: 'The service is taking no more sign-ins just now. Try again later.',
  broken: 'The service could not sign you in. Try again. If that fails too, tell the operator.',
  badRequest:
    'The link is incomplete or out of date. Remove this service from your app, add it again, and sign in from there.',
  badRedirect:
    'The app asked to return to a place that is not allowed. If you did not start this sign-in, close this page. Otherwise, tell the operator.',
};

export type Texts = typeof en;

const zh: Texts = {
  signIn: '登录',
  intro: '请使用您在法规服务中的账号。',
  asking: '请求登录的应用',
  unnamed: '未命名的应用',
  returnsTo: '登录后返回',
  thisComputer: '本机',
  caution:
    '该名称由应用自行填写。请仅在您刚刚发起登录时继续。登录后，该应用能以您的身份使用本服务，但不会得到您的密码。',
  username: '用户名',
  password: '密码',
  cancel: '取消',
  cannot: '无法继续登录',
  otherLanguage: 'English',
  forOperator: '供管理员查看：',
  wrongPassword: '用户名或密码错误。',
  accountRefused: '服务拒绝了该账号，账号可能已被停用或锁定。请联系管理员。',
  timeout: '服务未能及时响应，请重试。如果仍然失败，请联系管理员。',
  incomplete: '请填写用户名和密码。',
  wait: (minutes) => `登录尝试次数过多，请 ${minutes} 分钟后再试。`,
  busy: '服务暂时无法受理更多登录，请稍后再试。',
  broken: '服务未能完成登录，请重试。如果仍然失败，请联系管理员。',
  badRequest: '链接不完整或已失效。请在应用中删除本服务，重新添加后再登录。',
  badRedirect: '该应用要求返回的地址不在允许范围内。如果这次登录不是您发起的，请关闭本页；否则请联系管理员。',
};

export const TEXTS: Record<Language, Texts> = { en, 'zh-CN': zh };
