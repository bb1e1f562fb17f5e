import { mkdirSync, readFileSync, unlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { CommandFailure, errorCode } from '../../errors.ts';
import { PACKAGE_NAME } from '../../product.ts';
import { parseJson } from '../../text/json.ts';
import { TOKEN_SHAPE, type Grant } from './sign-in.ts';

const savedSchema = z.object({
  version: z.literal(1),
  origin: z.string(),
  username: z.string(),
  token: z.string().regex(TOKEN_SHAPE),
  expires_at: z.iso.datetime().optional(),
});

export type SavedSignIn = z.infer<typeof savedSchema>;

/** One origin's sign-in on this PC. A file each, so that two logins at once cannot lose one another's. */
export class SignInFile {
  readonly path: string;
  readonly #origin: string;

  constructor(url: URL, env: NodeJS.ProcessEnv) {
    // Not under XDG_CONFIG_HOME, which clients drop from a server's environment,
    // nor APPDATA, of which a Store app has its own view.
    const home = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
    const name = url.origin.replace(/[^a-z\d.-]+/g, '_');
    this.path = join(home, `.${PACKAGE_NAME}`, 'sign-ins', `${name}.json`);
    this.#origin = url.origin;
  }

  /** A file that cannot be used is a `fault` and not an error, since the sidecar may need no token. */
  read(): { saved?: SavedSignIn; fault?: string } {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.path);
    } catch (error) {
      const code = errorCode(error);
      return code === 'ENOENT' ? {} : { fault: `The saved sign-in ${this.path} cannot be read (${code}).` };
    }
    const saved = savedSchema.safeParse(parseJson(bytes)).data;
    if (saved?.origin === this.#origin) return { saved };
    return { fault: `The saved sign-in ${this.path} is damaged, or from a newer version of this program.` };
  }

  save(username: string, { token, expiresAt }: Grant): void {
    const saved: SavedSignIn = {
      version: 1,
      origin: this.#origin,
      username,
      token,
      expires_at: expiresAt === undefined ? undefined : new Date(expiresAt).toISOString(),
    };
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      // A running bridge must never read half a file, and an older file's mode must not carry over.
      writeFileAtomic.sync(this.path, `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600 });
    } catch (error) {
      throw this.#cannot('write', error);
    }
  }

  /** Whether there was one. */
  forget(): boolean {
    try {
      unlinkSync(this.path);
      return true;
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return false;
      throw this.#cannot('delete', error);
    }
  }

  #cannot(verb: string, error: unknown): CommandFailure {
    return new CommandFailure(
      `Cannot ${verb} ${this.path} (${errorCode(error)}). Check that its folder exists and is yours to change.`,
    );
  }
}
