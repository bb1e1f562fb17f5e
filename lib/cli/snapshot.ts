// The build replaces this module with its value, so that the bridge loads no server code.
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import { offer } from '../server/catalogue/offer.ts';
import type { Snapshot } from '../client/bridge/offline.ts';

export const snapshot: Snapshot = {
  ...offer,
  // The v2 SDK does not export its list. A test holds this one to the live sidecar's.
  versions: { initialize: SUPPORTED_PROTOCOL_VERSIONS, discover: ['2026-07-28'] },
};
