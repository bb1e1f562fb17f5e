import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorMessage, UsageError } from '../../lib/errors.ts';
import { readLines } from '../read-text.ts';

export type Language = 'Chinese' | 'English';

export interface Article {
  file: string;
  line: number;
  title: string;
  language: Language;
  text: string;
}

const ARTICLE_START = /^[#*\s]*(?:第[零一二三四五六七八九十百千\d]+条|S\d|§|Article \d|\d+\.\d[\d.]*\s)/;
const MAX_ARTICLE_CHARS = 1500;

/** The articles of every .md and .txt file under a folder, in a fixed order. */
export function readArticles(folder: string): Article[] {
  const files = listFiles(folder);
  if (files.length === 0)
    throw new UsageError(`${folder} holds no .md or .txt file. Name a folder of regulations.`);
  return files.flatMap((file) => articlesOf(file, readLines(join(folder, file))));
}

function listFiles(folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names.filter((name) => /^[^.].*\.(?:md|markdown|txt)$/i.test(basename(name))).sort();
  } catch (error) {
    throw new UsageError(`Cannot list ${folder}: ${errorMessage(error)}`);
  }
}

function articlesOf(file: string, lines: string[]): Article[] {
  const title = lines.find((line) => line.trim())?.replace(/^[#\s]+/, '') ?? file;
  const whole = lines.join('');
  const language = (whole.match(/\p{Script=Han}/gu)?.length ?? 0) > whole.length / 5 ? 'Chinese' : 'English';
  const articles: Article[] = [];
  lines.forEach((text, i) => {
    const starts = ARTICLE_START.test(text);
    if (!text.trim() || (text.startsWith('#') && !starts)) return;
    const open = articles.at(-1);
    if (open && !starts && open.text.length + text.length <= MAX_ARTICLE_CHARS) open.text += `\n${text}`;
    else articles.push({ file, line: i + 1, title, language, text });
  });
  return articles;
}
