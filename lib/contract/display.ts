import { SERVER_NAME } from '../product.ts';

/** The `_meta` key of a result's display. A call asks for one by setting this key to true in its own `_meta`. */
export const DISPLAY_META_KEY = `${SERVER_NAME}/display`;

/** What only the view needs. It travels in `_meta` and in records, so that no model pays for it. */
export interface Display {
  v: 1;
}
