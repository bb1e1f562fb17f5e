/** What the server tells the page's script. It travels as JSON in the `data-config` attribute of `<html>`. */
export interface PageConfig {
  /** The way from the page up to the sidecar's root. It is relative, since a proxy may add a path prefix. */
  root: string;
  /** What the sidecar takes from a user. */
  signIn: 'password' | 'token' | 'none';
  /** Whether clients can sign in through the browser. */
  oauth: boolean;
  /** Which of the two places are served. */
  setup: boolean;
  records: boolean;
  /** Whether `find_passages` is offered. */
  passages: boolean;
  publicUrl: string | undefined;
}
