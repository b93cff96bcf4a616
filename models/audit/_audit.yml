sources:
  - name: audit
    description: >
      What strata knows of its own work. The macros write these tables in the same transaction as the rows that they
      describe. No model builds them, so they are listed as sources. Back them up with stg and ods.
    schema: audit
    tables:
      - name: loads
        description: >
          One row for each load that an ODS table has applied or set aside, committed with the versions that it
          describes. In every row, `fetched = inserted + updated + skipped`.
        columns:
          - {name: load_id, description: '{{ doc("strata_load_id") }}'}
          - {name: table_name, description: "The ODS table, with no schema."}
          - {name: mode, description: "`full` for the first load of an empty table, and `delta` after it."}
          - {name: windows, description: "How many windows were new, different or gone."}
          - {name: fetched, description: How many rows the load brought.}
          - {name: inserted, description: Rows whose key had no version before.}
          - {name: updated, description: Rows that gave a known key a new version.}
          - {name: skipped, description: Rows that made no version.}
          - {name: deleted, description: "Live keys that went missing, and got a delete version."}
          - {name: load_ts, description: '{{ doc("strata_load_ts") }}'}
          - {name: fetched_at, description: The `fetched_at` of the versions that the load wrote.}
          - {name: applied_at, description: When the ODS applied the load.}
          - {name: invocation_id, description: The dbt run that applied the load.}
          - {name: note, description: Why the load was set aside. Null if it was applied.}
          - {name: removed, description: How many of the load's versions have been erased or archived. Null if none.}
          - {name: key_columns, description: "The key by which the load's versions were counted, as JSON."}

      - name: landings
        description: >
          One row for each load that landed in stg. It is the queue between two layers: a landing with no row in
          `audit.loads` still waits for the ODS.
        columns:
          - {name: load_id, description: '{{ doc("strata_load_id") }}'}
          - {name: table_name, description: "The stg table, with no schema."}
          - {name: load_ts, description: '{{ doc("strata_load_ts") }}'}
          - {name: fetched_at, description: When the source was in this state. Loads are applied in this order.}
          - {name: mode, description: "`full` for the first load of an empty table, and `delta` after it."}
          - {name: scope, description: "What the load speaks for: the whole `table`, some `windows` or a `period`."}
          - {name: window_start, description: The first instant of a `period`.}
          - {name: window_end, description: The first instant after a `period`. Null if it has no end.}
          - {name: windows, description: "How many windows were new, different or gone."}
          - {name: source_rows, description: "How many rows the source counted, in unchanged windows too."}
          - {name: landed_rows, description: "How many rows were written to stg, less those erased."}
          - {name: watermark, description: "The newest `event_ts` landed, leaving out those in the future."}
          - {name: source, description: Where the rows came from. A build from another source is refused.}
          - {name: column_types, description: "Each column's type at the source, as JSON."}
          - {name: definition, description: "A checksum of the models. When it changes, every window lands again."}
          - {name: is_archived, description: True once the load's rows have left stg for an archive.}
          - {name: allows_mass_delete, description: True if the load was applied under `--allow-mass-delete`.}
          - {name: longest_record, description: The bytes of an API batch's longest row.}

      - name: windows
        description: >
          The ledger of fingerprints. A window gets a row each time that it is new, different or gone, and its latest
          row is what the next build compares with the source.
        columns:
          - {name: table_name, description: "The stg table, with no schema."}
          - {name: load_ts, description: '{{ doc("strata_load_ts") }}'}
          - {name: window_id, description: "The window, numbered as `_window` is in stg."}
          - {name: row_count, description: How many rows the source had in the window. 0 if it is gone.}
          - {name: fingerprint, description: "The sum of the rows' 64-bit hashes. Null if it is gone, or a row was erased."}

      - name: writes
        description: >
          Each window's fingerprint, beside the stamps that its rows had when it was taken. While those stay the same,
          the source need not hash the window's columns. It is a cache, and can be emptied.
        columns:
          - {name: table_name, description: "The stg table, with no schema."}
          - {name: basis, description: "A checksum of the model, the source table's columns and the server's start."}
          - {name: window_id, description: "The window, numbered as `_window` is in stg."}
          - {name: row_count, description: How many rows the source has in the window.}
          - {name: stamps, description: The sum of the hashes of the transactions that wrote those rows.}
          - {name: fingerprint, description: The sum of the rows' 64-bit hashes.}

      - name: moves
        description: >
          One row for each time that a row changed its window and kept its content, as a ticket does when its booking
          gets another date. That makes no version, so the new window is recorded here.
        columns:
          - {name: table_name, description: "The ODS table, with no schema."}
          - {name: load_ts, description: '{{ doc("strata_load_ts") }}'}
          - {name: content_hash, description: The hash of the version that moved.}
          - {name: fetched_at, description: The `fetched_at` of the version that moved.}
          - {name: first_window_id, description: The window that the version arrived in.}
          - {name: window_id, description: The window that it moved to.}

      - name: builds
        description: >
          One row for each time that a dds or dm table was rebuilt or recomputed. The latest says how far the table
          has read each input, so one that was left out of builds catches up.
        columns:
          - {name: table_name, description: "The table, with its schema."}
          - {name: build_no, description: "The build's place among the table's builds, from 1."}
          - {name: built_at, description: When the build ended.}
          - {name: load_id, description: "The run: `--load-id`, or else dbt's invocation id."}
          - {name: mode, description: "`rebuild` or `incremental`. On Trino, `started` comes before each."}
          - {name: recomputed, description: How many rows were computed.}
          - {name: changed_no, description: How many of the table's builds have changed a row.}
          - {name: has_changes, description: True if `audit.changes_<schema>_<table>` holds the last change.}
          - {name: inputs, description: "Where each input stood, as JSON."}
          - {name: definition, description: "A checksum of the query. When it changes, the table is rebuilt."}

      - name: archives
        description: One row for each Parquet file that `strata archive` wrote.
        columns:
          - {name: table_name, description: "The stg or ODS table, with its schema."}
          - {name: file, description: "The file's path under `$STRATA_HOME/archive`. Null if it was given up."}
          - {name: row_count, description: How many rows the file holds.}
          - {name: horizon, description: When the last of the file's versions was superseded. Null for stg.}
          - {name: written_at, description: When the file was begun.}
          - {name: is_live, description: "False while the file is being written, and once it waits to be deleted."}

      - name: removals
        description: >
          One row for each table that `strata erase` or `strata archive` changed, committed with that change.
          It holds counts and times, and no key or value.
        columns:
          - {name: command, description: "`erase`, `archive` or `restore`."}
          - {name: table_name, description: "The table, with its schema."}
          - {name: done_at, description: When the command made the change.}
          - {name: archived_before, description: The `--before` of an archive.}
          - {name: stg_rows, description: How many rows left stg.}
          - {name: versions, description: How many versions left the ODS.}
          - {name: archived_rows, description: "How many rows were erased from archives, or restored from them."}
          - {name: rebuilt_tables, description: How many tables an erase rebuilt.}
