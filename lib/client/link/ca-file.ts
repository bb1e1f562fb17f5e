import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { errorCode, UsageError } from '../../errors.ts';
import { decodeFile } from '../../text/decode.ts';

const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

/** The certificates in a PEM file, or the one in a DER file, which is what Windows exports by default. */
export function readCaFile(path: string): string[] {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UsageError(
      `MCP_CA_FILE names ${path}, which cannot be read (${errorCode(error)}). ` +
        "Give the full path of your company's CA certificate.",
    );
  }
  try {
    const blocks = decodeFile(bytes)?.text.match(PEM_BLOCK) ?? [bytes];
    return blocks.map((block) => new X509Certificate(block).toString());
  } catch {
    throw new UsageError(
      `MCP_CA_FILE names ${path}, which is not a certificate. Export the CA as X.509 (.cer, .crt or .pem).`,
    );
  }
}
