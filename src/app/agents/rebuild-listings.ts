// What is stored and can be derived again carries a version. This makes it again where that version is old.
import { listingOf } from '../../comparison/search-keys.ts';
import type { Store } from '../../store/store.ts';
import { findIfStored } from '../documents/find.ts';

const AT_ONCE = 200;

export async function rebuildListings(store: Store): Promise<void> {
  for (let batch = await store.outdatedListings(0, AT_ONCE); batch.length > 0;) {
    await Promise.all(
      batch.map(async ({ agent_url, document_id }) => {
        const record = await findIfStored({ store }, document_id);
        if (record) await store.relist(listingOf(record.doc, record.id, agent_url));
      }),
    );
    batch = await store.outdatedListings(batch.at(-1)?.seq ?? 0, AT_ONCE);
  }
}
