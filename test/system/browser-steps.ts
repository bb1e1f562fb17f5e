// What a user does on the setup page and the record page.
import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { PASSWORD } from '../support/backend.ts';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).first().click();

export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).first().click();

export const sees = (page: Page, text: string | RegExp) =>
  page.getByRole('main').getByText(text).filter({ visible: true }).first().waitFor();

export const alertOn = async (page: Page) => (await page.getByRole('alert').textContent())!;

export async function signIn(page: Page, username = 'li', password = PASSWORD): Promise<void> {
  await page.getByLabel(/^(Username|用户名)$/).fill(username);
  await page.getByLabel(/^(Password|密码)$/).fill(password);
  await press(page, /^(Sign in|登录)$/);
}

export async function ask(page: Page, question = '备案期限'): Promise<void> {
  await page.getByLabel(/^(Question|问题)/).fill(question);
  await press(page, /^(Ask|提问)$/);
}

export async function download(page: Page, button: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Does `step`, which must draw a question from the page, and answers it. Returns the kind of the dialog. */
export async function answering(page: Page, answer: 'accept' | 'dismiss', step: () => Promise<unknown>) {
  const asked = page.waitForEvent('dialog').then(async (dialog) => (await dialog[answer](), dialog.type()));
  return (await Promise.all([asked, step()]))[0];
}

export const differing = (page: Page) => page.locator('.ev-first .ev-comparison[data-verdict=differs]');

/** All the text that the page holds, shown or not, with what is typed into it. */
export const allTextOn = (page: Page) =>
  page.evaluate(() =>
    [
      document.body.textContent,
      ...Array.from(document.querySelectorAll<HTMLInputElement>('input, textarea'), ({ value }) => value),
    ].join('\n'),
  );

/** Starts to watch a page and its frames. The function that it returns lists every sign that MARKUP took effect. */
export function watchForMarkup(page: Page): (within?: Locator) => Promise<string[]> {
  const signs: string[] = [];
  page.on('request', (request) => request.url().includes('planted') && signs.push(request.url()));
  page.on('console', (line) => line.text() === 'planted' && signs.push('a script ran'));
  return async (within = page.locator('main')) => [
    ...signs,
    ...(await within
      .locator('img, script, iframe, link, [onclick], [href*="planted"]')
      .evaluateAll((nodes) => nodes.map((node) => node.outerHTML))),
  ];
}
