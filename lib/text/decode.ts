import { chardet } from 'jschardet';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gb18030';

export interface DecodedFile {
  /** Without its byte order mark. */
  text: string;
  encoding: Encoding;
  bom: boolean;
}

// Only what the docs name. Given every encoding, the detector takes short GBK for Cyrillic.
const DETECTED = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** Reads a text file as editors and Windows shells save it. Undefined if it is not text in any such encoding. */
export function decodeFile(bytes: Uint8Array): DecodedFile | undefined {
  const detected = chardet.detect(bytes, {
    includeEncodings: DETECTED,
    noMatchEncoding: 'gb18030',
    maxBytes: Number.MAX_SAFE_INTEGER,
    compatNames: false,
  });
  const encoding = standardName(detected.encoding, bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = text.startsWith('\ufeff');
    return text.includes('\0') ? undefined : { text: bom ? text.slice(1) : text, encoding, bom };
  } catch {
    return undefined;
  }
}

function standardName(detected: string | null, bytes: Uint8Array): Encoding {
  switch (detected) {
    case 'utf-16':
      return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
    case 'utf-16-le':
      return 'utf-16le';
    case 'utf-16-be':
      return 'utf-16be';
    case 'gb18030':
      // GBK that was appended to a file with UTF-8's mark. Read as GBK, the rest would be garbled.
      return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 'utf-8' : 'gb18030';
    // Null too: the detector takes a secret that starts with "MZ" for a Windows program.
    default:
      return 'utf-8';
  }
}
