import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

const DETECTION = {
  // Only what the docs name. Given more, the detector takes a Chinese name in GBK for Western letters.
  includeEncodings: ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'],
  noMatchEncoding: 'gb18030',
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/** Reads a text file as editors and Windows shells save it. Undefined if it is not text in any such encoding. */
export function decodeFile(bytes: Uint8Array): { text: string; encoding: string } | undefined {
  const encoding = chardet.detect(bytes, DETECTION).encoding ?? 'utf-8';
  const text = iconv.decode(bytes, encoding).replace(/^\ufeff/, '');
  const garbled = text.includes('\0') || (text.includes('\ufffd') && !isUtf8(bytes));
  return garbled ? undefined : { text, encoding };
}
