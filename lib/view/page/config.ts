/** What the sidecar takes from a user. */
export type SignInBy = 'password' | 'token' | 'none';

/** What the server tells a page's script. It travels in the `data-` attributes of `<html>`. */
export interface PageConfig {
  /** The way from the page up to the sidecar's root. It is relative, since a proxy may add a path prefix. */
  root: string;
  signIn: SignInBy;
  /** Whether clients can sign in through the browser. */
  oauth: boolean;
  records: boolean;
  publicUrl: string | undefined;
}

export function configAttributes({ root, signIn, oauth, records, publicUrl }: PageConfig) {
  return {
    'data-root': root,
    'data-sign-in': signIn,
    'data-oauth': String(oauth),
    'data-records': String(records),
    'data-public-url': publicUrl,
  };
}

export function readConfig({ root = '', signIn, oauth, records, publicUrl }: DOMStringMap): PageConfig {
  return {
    root,
    signIn: signIn === 'token' || signIn === 'none' ? signIn : 'password',
    oauth: oauth === 'true',
    records: records === 'true',
    publicUrl,
  };
}
