import { UsageError } from '../../errors.ts';
import { isFailure, SidecarFailure } from '../link/failure.ts';
import { runLogin, thisLaunch } from './login-command.ts';
import { PasswordSession } from './password-session.ts';
import type { Route } from '../link/route.ts';
import { SignInFile } from './saved-sign-in.ts';
import { signIn, TOKEN_SHAPE, type Account } from './sign-in.ts';
import type { TokenSource } from '../link/token-source.ts';
import { bareVariable, isUnfilled, variable } from '../variables.ts';

export interface GivenCredentials extends Partial<Account> {
  token?: string;
}

export function readCredentials(env: NodeJS.ProcessEnv): GivenCredentials {
  const token = bareVariable(env, 'MCP_TOKEN')?.replace(/^(?:bearer(?:\s+|$))+/i, '') ?? '';
  return {
    // A terminal breaks a long token over lines, and the breaks get copied with it.
    token: isUnfilled(token, 'MCP_TOKEN') ? undefined : token.replace(/\s/g, ''),
    username: bareVariable(env, 'MCP_USERNAME'),
    password: variable(env, 'MCP_PASSWORD'),
  };
}

/** `MCP_TOKEN`, else `MCP_USERNAME` with `MCP_PASSWORD`, else the saved sign-in, else nothing. */
export class Credentials implements TokenSource {
  readonly #given: GivenCredentials;
  readonly #session: PasswordSession | undefined;
  readonly #file: SignInFile;
  readonly #savedAtStart: string | undefined;
  readonly #runLogin: string;
  #givenTokenRefused = false;
  #passwordWorked = false;

  constructor(route: Route, env: NodeJS.ProcessEnv) {
    this.#given = readCredentials(env);
    const { token, username, password } = this.#given;
    if (token !== undefined && !TOKEN_SHAPE.test(token)) {
      throw new UsageError('MCP_TOKEN holds characters that no token has. Copy the whole token again.');
    }
    if (username && password)
      this.#session = new PasswordSession(() => signIn(route, { username, password }));
    this.#file = new SignInFile(route.url, env);
    this.#savedAtStart = this.#file.read().saved?.token;
    this.#runLogin = runLogin(route, thisLaunch(env));
  }

  async current(): Promise<string | undefined> {
    const { token } = this.#given;
    if (token !== undefined && !this.#givenTokenRefused) return token;
    if (!this.#session) return this.#savedToken() ?? token;
    try {
      const granted = await this.#session.token();
      this.#passwordWorked = true;
      return granted;
    } catch (error) {
      const saved = this.#savedToken();
      // With auth off there is no login route, and no token is needed.
      if (saved !== undefined || isFailure(error, 'login_disabled')) return saved ?? token;
      throw isFailure(error, 'invalid_credentials') ? this.#wrongPassword() : error;
    }
  }

  /** The given account, once the backend has taken its password. */
  get acceptedAccount(): Account | undefined {
    const { username, password } = this.#given;
    return this.#passwordWorked && username && password ? { username, password } : undefined;
  }

  refused(token: string | undefined, refusal: SidecarFailure): SidecarFailure {
    if (token !== undefined && token === this.#given.token) this.#givenTokenRefused = true;
    this.#session?.forget(token);
    return new SidecarFailure(refusal.code, this.#explain(token, refusal.message));
  }

  /** Read each time, so that `login` and `logout` take effect in a running bridge. */
  #savedToken(): string | undefined {
    const { saved } = this.#file.read();
    const { token, username } = this.#given;
    if (!saved || (token === undefined && username === undefined)) return saved?.token;
    // An old sign-in may be another account's, so it does not quietly stand in for the one that was given.
    const meant =
      saved.token !== this.#savedAtStart || saved.username.toLowerCase() === username?.toLowerCase();
    return meant ? saved.token : undefined;
  }

  #explain(token: string | undefined, reason: string): string {
    if (token === undefined) return this.#explainNoToken();
    if (token === this.#given.token) {
      return `MCP_TOKEN was refused: ${reason} Replace it and restart the client, or ${this.#runLogin}`;
    }
    if (!this.#session || token === this.#savedToken()) {
      return `Your saved sign-in has expired or is no longer accepted. To sign in again, ${this.#runLogin}`;
    }
    return `The service refused a token that it had just issued. Pass this on to the operator: ${reason}`;
  }

  #explainNoToken(): string {
    if (this.#session) {
      return 'This service has signing in by password turned off. Ask the operator for a token, and set MCP_TOKEN.';
    }
    const { username, password } = this.#given;
    const cause =
      (username && 'A username is set, but no password (MCP_PASSWORD).') ??
      (password && 'A password is set, but no username (MCP_USERNAME).') ??
      this.#file.read().fault ??
      'You are not signed in to the regulations service.';
    return `${cause} To sign in, ${this.#runLogin}`;
  }

  #wrongPassword(): SidecarFailure {
    return new SidecarFailure(
      'invalid_credentials',
      'The username or password is wrong. ' +
        "Correct it in the extension's settings, or in MCP_USERNAME and MCP_PASSWORD, and restart the client. " +
        'Until then it is not tried again, so that your account is not locked. ' +
        'If you are sure that it is right: Claude Desktop may garble a password that holds $$ or $&. ' +
        `To sign in without those settings, ${this.#runLogin}`,
    );
  }
}
