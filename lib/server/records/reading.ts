import type { RecordList } from '../../contract/record.ts';
import type { Caller } from '../caller.ts';
import { isOwn, isReader, type Roles } from './access.ts';
import { findPage } from './index/find-page.ts';
import { findPassages, type Sought } from './index/find-passages.ts';
import type { RecordIndex } from './index/record-index.ts';
import { auditorScope, ownScope, recentDay } from './index/scopes.ts';
import type { Filter } from './index/summary.ts';
import { type Found, readRecord } from './record-file.ts';
import type { RecordFolder } from './record-folder.ts';
import { ownerKeyOf, type RecordId } from './record-id.ts';

/** Each throws if the volume fails, so that this is never taken for "there is none". */
export interface Reading {
  /** Someone else's record is `unknown`, whole or damaged. */
  open(id: RecordId, caller: Caller): Promise<Found>;
  /** One page of the caller's own records, or else of those of `user`: a name, an id, or `*`. */
  list(caller: Caller, query: Filter & { user?: string; before?: RecordId }): Promise<RecordList>;
  /** Puts in the passages that the caller's own records hold. */
  findPassages(sought: Sought, caller: Caller): Promise<void>;
}

export function createReading(folder: RecordFolder, index: RecordIndex, roles: Roles): Reading {
  async function readOwn(id: RecordId, caller: Caller): Promise<Found> {
    const file = caller.named ? await readRecord(folder, { ...id, ownerKey: ownerKeyOf(caller) }) : 'unknown';
    return typeof file === 'string' || isOwn(file.record.asked_by, caller) ? file : 'unknown';
  }

  return {
    async open(id, caller) {
      const file = await (isReader(caller, roles) ? readRecord(folder, id) : readOwn(id, caller));
      if (file === 'unknown') await folder.confirm();
      return file;
    },

    async list(caller, { user, before, ...filter }) {
      await folder.confirm();
      const scope = user ? auditorScope(index, folder, user) : ownScope(index, caller);
      return findPage(index, scope, filter, before);
    },

    async findPassages(sought, caller) {
      if (!caller.named || sought.size === 0) return;
      const lookSince = async (day?: string) =>
        findPassages(sought, await index.shelf(ownerKeyOf(caller), day), index, (id) => readOwn(id, caller));
      await lookSince(recentDay());
      if (![...sought.values()].includes(undefined)) return;
      // Before a URI is called unknown: its record may have been put back by hand.
      await folder.confirm();
      if (!(await lookSince())) throw new Error("one of the caller's files or folders cannot be read");
    },
  };
}
