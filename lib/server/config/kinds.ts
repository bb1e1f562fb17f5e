// The kinds of value that a setting can take. Each message completes "NAME ...", and says what would be right.
import { isIP } from 'node:net';
import { z } from 'zod';
import { errorMessage } from '../../errors.ts';
import { readText } from './read-text.ts';

export type Kind<T> = z.ZodType<T, string>;

/** A kind from a function that returns undefined for a wrong value. */
function kind<T>(expected: string, read: (text: string) => T | undefined): Kind<T> {
  return z.string().transform((text, ctx) => {
    const value = read(unquote(text));
    if (value !== undefined) return value;
    ctx.addIssue(`must be ${expected}`);
    return z.NEVER;
  });
}

// `set NAME="x"` in cmd.exe and Docker's --env-file both leave the quotes in the value.
function unquote(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, '$2');
}

export const verbatim: Kind<string> = z.string();

export const text = kind('text', (value) => value);

export const boolean = kind('true or false', (value) => {
  if (/^(true|1|on|yes|y|t)$/i.test(value)) return true;
  return /^(false|0|off|no|n|f)$/i.test(value) ? false : undefined;
});

export function integer(min: number, max: number): Kind<number> {
  return kind(`a whole number from ${min} to ${max}`, (value) => {
    const number = /^\d+(_\d+)*$/.test(value) ? Number(value.replaceAll('_', '')) : NaN;
    return number >= min && number <= max ? number : undefined;
  });
}

export function oneOf<const T extends string>(...choices: T[]): Kind<T> {
  return kind(`one of ${choices.join(', ')}`, (value) =>
    choices.find((choice) => choice.toLowerCase() === value.toLowerCase()),
  );
}

function list<T>(expected: string, read: (item: string) => T | undefined): Kind<T[]> {
  return kind(`a comma-separated list of ${expected}`, (value) => {
    // Pydantic's users write lists as JSON, and a Chinese keyboard types a wide comma.
    const items = value.replace(/^\[\s*((?:["'].*)?)\]$/s, '$1').split(/[,，]/);
    const parsed = items.map(unquote).filter(Boolean).map(read);
    return parsed.every((item) => item !== undefined) ? parsed : undefined;
  });
}

export const names = list('names', (item) => (/[;；]/.test(item) ? undefined : item.toLowerCase()));

export const hosts = list('host, host:port or host:* (no http://, no path), or *', (item) =>
  /^(\*|(\[[\da-f:.]+\]|[\w.-]+)(:(\d{1,5}|\*))?)$/i.test(item) ? item.toLowerCase() : undefined,
);

export const origins = list('origins such as https://portal.example.com (no path, no *)', (item) => {
  const origin = /^([a-z][a-z\d+.-]*:\/\/[^/\s*?#@]+)\/?$/i.exec(item)?.[1]?.toLowerCase();
  // Browsers leave a default port out.
  return origin?.replace(/^(http:.*):80$|^(https:.*):443$/, '$1$2');
});

export const networks = list('IP addresses or networks such as 10.0.0.0/8', (item) => {
  const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d+))?$/.exec(item) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128) ? item : undefined;
});

export const bindAddress = kind('an IP address or a host name, with no port', (value) => {
  const address = value.replace(/^\[(.*)\]$/, '$1');
  return isIP(address) || /^[\w.-]+$/.test(address) ? address : undefined;
});

export const httpUrl = kind('an http:// or https:// URL with no password, query or fragment', (value) => {
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  if (url.username || url.password || url.search || url.hash) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, '');
});

/** The names of this machine, for which clients allow sign-in over plain http. */
export const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

export function isLoopbackHttp({ protocol, hostname }: URL): boolean {
  return protocol === 'http:' && LOOPBACK_HOSTS.includes(hostname);
}

// Schemes that a browser opens itself. Any other one starts an app.
const BROWSER_SCHEMES = /^(about|blob|data|file|ftp|http|javascript|vbscript|wss?):$/;

/** An address that an operator may let a sign-in return to, in its usual spelling. */
export function redirectUri(item: string): string | undefined {
  if (!/^[a-z][a-z\d+.-]+:\/[^\s*#;；]*$/i.test(item) || !URL.canParse(item)) return undefined;
  const url = new URL(item);
  const safe = isLoopbackHttp(url) || !BROWSER_SCHEMES.test(url.protocol);
  return safe && !url.username && !url.password ? url.href : undefined;
}

export const redirectUris = list(
  "whole addresses such as https://app.example.com/callback, with https or an app's own scheme (no plain http, *, password or fragment)",
  redirectUri,
);

export const redisUrl = kind(
  'a URL such as redis://:password@host:6379/0, or rediss:// for TLS. In the user name and password, write % as %25, / as %2F, ? as %3F and # as %23',
  (value) => {
    if (!/^rediss?:\/\/[^/#]+(\/\d*)?$/.test(value) || !URL.canParse(value)) return undefined;
    const { username, password, search } = new URL(value);
    return !search.includes('@') && [username, password].every(isPercentEncoded) ? value : undefined;
  },
);

function isPercentEncoded(part: string): boolean {
  try {
    decodeURIComponent(part);
    return true;
  } catch {
    return false;
  }
}

/** It may have a query string, in any script. */
export function urlPath(example: string): Kind<string> {
  return kind(`a path that starts with / and has no space or #, such as ${example}`, (value) =>
    /^\/(?!\/)[^\s#\p{C}]*$/u.test(value) ? value.replace(/[^!-~]+/g, encodeURI) : undefined,
  );
}

export interface TextFile {
  path: string;
  text: string;
}

/** Read while the settings are parsed, so that a bad file is reported with every other fault. */
export function file(expected: string, fits: (text: string) => boolean): Kind<TextFile> {
  return z.string().transform((value, ctx) => {
    const path = unquote(value);
    try {
      const content = readText(path, 'names a file that').text;
      if (fits(content)) return { path, text: content };
      ctx.addIssue(`must name a file that holds ${expected}`);
    } catch (error) {
      ctx.addIssue(errorMessage(error).replace(/\.$/, ''));
    }
    return z.NEVER;
  });
}
