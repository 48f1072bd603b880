// What is stored and can be derived again carries a version. This makes it again where that version is old.
import type { Store } from '../../store/store.ts';
import { findIfStored } from '../documents/find.ts';
import { enteredAs } from './listing.ts';

const AT_ONCE = 200;

export async function rebuildListings(store: Store): Promise<void> {
  for (let batch = await store.outdatedListings(0, AT_ONCE); batch.length > 0;) {
    await Promise.all(
      batch.map(async ({ agent_url, document_id, answers_until }) => {
        const record = await findIfStored({ store }, document_id);
        const entered = record && enteredAs(record, agent_url);
        // An outage may have ended its answer early.
        if (entered) await store.relist({ ...entered, answersUntil: answers_until || entered.answersUntil });
      }),
    );
    batch = await store.outdatedListings(batch.at(-1)?.seq ?? 0, AT_ONCE);
  }
}
