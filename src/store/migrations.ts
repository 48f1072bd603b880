// Append only: a migration that has been released is never edited.
import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, sql } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import type { Engine } from './engine.ts';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const key = (column: ColumnDefinitionBuilder) => column.primaryKey();

function migrationsFor(kind: Engine['kind']): Record<string, Migration> {
  const isSqlite = kind === 'sqlite';
  /** For narrow rows that are only ever found by their key. */
  const clustered = <Columns extends string>(table: CreateTableBuilder<string, Columns>) =>
    isSqlite ? table.modifyEnd(sql`without rowid`) : table;

  return {
    '001-first-store': {
      async up({ schema }: Kysely<unknown>) {
        const steps = [
          schema
            .createTable('documents')
            .addColumn('id', 'text', key)
            .addColumn('origin', 'text', required)
            .addColumn('agent_url', 'text')
            .addColumn('stored_at', 'text', required)
            .addColumn('removed_at', 'text')
            .addColumn('json', 'text', required),
          schema
            .createTable('blobs')
            .addColumn('digest', 'text', key)
            .addColumn('bytes', isSqlite ? 'blob' : 'bytea', required),
          clustered(
            schema
              .createTable('document_sources')
              .addColumn('document_id', 'text', required)
              .addColumn('source_id', 'text', required)
              .addColumn('digest', 'text', required)
              .addPrimaryKeyConstraint('document_sources_key', ['document_id', 'source_id']),
          ),
          clustered(
            schema
              .createTable('snapshots')
              .addColumn('agent_url', 'text', required)
              .addColumn('ordinal', 'bigint', required)
              .addColumn('document_id', 'text', required)
              .addColumn('assembled_at', 'text', required)
              .addColumn('run', 'bigint', required)
              .addColumn('changed_from', 'text')
              .addColumn('probed', 'integer', required)
              .addColumn('whole', 'integer', required)
              .addPrimaryKeyConstraint('snapshots_key', ['agent_url', 'ordinal']),
          ),
          schema
            .createTable('listings')
            .addColumn('seq', isSqlite ? 'integer' : 'bigserial', key)
            .addColumn('agent_url', 'text', (column) => column.notNull().unique())
            .addColumn('document_id', 'text', required)
            .addColumn('row', 'text', required),
          clustered(
            schema
              .createTable('listing_terms')
              .addColumn('term', 'text', required)
              .addColumn('listing', 'bigint', required)
              .addPrimaryKeyConstraint('listing_terms_key', ['term', 'listing']),
          ),
          schema.createIndex('terms_by_listing').on('listing_terms').column('listing'),
          schema.createTable('comparisons').addColumn('id', 'text', key).addColumn('json', 'text', required),
          schema.createTable('site_keys').addColumn('nkey', 'text', key).addColumn('first_used_at', 'text', required),
          schema
            .createTable('memos')
            .addColumn('key', 'text', key)
            .addColumn('until', 'text', required)
            .addColumn('value', 'text'),
          schema.createIndex('memos_by_expiry').on('memos').column('until'),
        ];
        for (const step of steps) await step.execute();
      },
    },
    '002-derived-versions': {
      async up(db: Kysely<unknown>) {
        const { schema } = db;
        const emptyAtFirst = (column: ColumnDefinitionBuilder) => column.notNull().defaultTo('');
        const steps = [
          schema.alterTable('blobs').addColumn('encoding', 'text'),
          ...['version', 'answers_until'].map((name) =>
            schema.alterTable('listings').addColumn(name, 'text', emptyAtFirst),
          ),
          // These were derived, and `runs` is derived again from the snapshots when a history is next read.
          ...['run', 'changed_from', 'probed', 'whole'].map((name) => schema.alterTable('snapshots').dropColumn(name)),
          ...['trouble', 'moved_to', 'read_at'].map((name) => schema.alterTable('snapshots').addColumn(name, 'text')),
          clustered(
            schema
              .createTable('timelines')
              .addColumn('agent_url', 'text', key)
              .addColumn('version', 'text', required)
              .addColumn('ordinal', 'bigint', required),
          ),
          schema
            .createTable('runs')
            .addColumn('agent_url', 'text', required)
            .addColumn('ordinal', 'bigint', required)
            .addColumn('at', 'text', required)
            .addColumn('json', 'text', required)
            .addPrimaryKeyConstraint('runs_key', ['agent_url', 'ordinal']),
          clustered(
            schema.createTable('pasted').addColumn('document_id', 'text', key).addColumn('bytes', 'integer', required),
          ),
        ];
        for (const step of steps) await step.execute();
        await sql`INSERT INTO pasted
          SELECT id, octet_length(json) + (SELECT coalesce(sum(octet_length(bytes)), 0)
            FROM document_sources JOIN blobs USING (digest) WHERE document_id = id)
          FROM documents WHERE origin != 'assembled' AND removed_at IS NULL`.execute(db);
      },
    },
  };
}

export async function migrate({ db, kind }: Engine): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(migrationsFor(kind)) };
  // Kysely gives SQLite's migrations no transaction, and a crash half way must not leave half a schema.
  if (kind === 'sqlite') await sql`BEGIN IMMEDIATE`.execute(db);
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) {
    throw new Error('it was written by a newer version of agentdoc-viewer. Run that version.', { cause: error });
  }
  if (error) throw error as Error;
  if (kind === 'sqlite') await sql`COMMIT`.execute(db);
}
