macros:
  - name: fingerprints
    description: A query, for the source to run, for each window's row count and the sum of its rows' hashes.
    arguments:
      - &query {name: query, type: "dict[str, any]", description: "The stg model, as `source_query()` describes it."}
      - &filter {name: filter, type: string, description: SQL that picks the source's rows.}
      - {name: row_hash, type: "optional[string]", description: "SQL for a row's hash, if not that of its columns."}

  - name: record_changed_windows
    description: Adds the windows that are new, different or gone to the ledger, and returns them.
    arguments:
      - {name: relation, type: relation, description: The table or view.}
      - name: at_source
        type: string
        description: A table of `window_id`, `row_count` and `fingerprint`, as the source has them now.
      - &load_ts {name: load_ts, type: any, description: "The load's time, which identifies it."}
      - {name: is_whole, type: bool, description: Whether every window counts as changed.}
      - name: ledger
        type: optional[relation]
        description: Where fingerprints are kept, if not in `audit.windows`.

  - name: land_changed_windows
    description: >
      Lands the windows whose fingerprint changed, checks the count against the source's, and queues the load for the
      ODS.
    arguments:
      - *query
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}
      - &last {name: last, type: "optional[dict[str, any]]", description: The table's newest row in `audit.landings`.}

  - name: count_landed
    description: The rows that the source counted, the rows that landed, and the newest `event_ts` among those.
    arguments:
      - {name: at_source, type: string, description: The table of the source's fingerprints.}
      - {name: load_ts, type: any, description: The load's `_load_ts`.}

  - name: delta_scope
    description: "What a load that is not whole speaks for: some `windows`, a `period` or the `table`."
    arguments:
      - *query
      - {name: changed, type: "list[dict[str, any]]", description: "The windows that are new, different or gone."}
      - {name: watermark_start, type: any, description: "The first instant that a watermark read, or none."}

  - name: landing_definition
    description: >
      A checksum of what decides the rows of the stg and ODS models. When it changes, every window lands again.
    arguments:
      - *query

  - name: is_stg_empty
    description: Whether the stg table has no rows, here or in an archive, which makes the load a `full` one.
    arguments:
      - *last

  - name: land_rows
    description: Copies some of the source's rows into stg, as text.
    arguments:
      - *query
      - {name: fetched, type: string, description: A `from` item of the rows.}
      - *load_ts

  - name: materialization_landing_default
    description: Builds stg. It asks the source for a fingerprint of each window, and inserts the windows that differ.

  - name: source_query
    description: >
      Returns the `query` dict that the other macros take, with the model's SQL, its columns' types at the source and
      each row's window.
    arguments:
      - {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}

  - name: watermark_start
    description: >
      The first instant that a plain watermark reads, which is just after the newest applied `event_ts`, less the
      lookback.
    arguments:
      - *query

  - name: window_numbering
    description: The constants of a window's id, which is its day since 1970 times 10,000, plus its bucket.

  - name: window_id
    description: SQL for the id of a row's window, or none if the table is one window.
    arguments:
      - {name: day, type: "optional[string]", description: SQL for the row's UTC date.}
      - {name: settings, type: "dict[str, any]", description: The arguments of `windows()`.}
      - {name: columns, type: "dict[str, string]", description: Each column's name and type.}

  - name: in_windows
    description: A condition, for the source to run, that picks the rows of some windows.
    arguments:
      - *query
      - {name: window_ids, type: "list[int]", description: The windows' ids.}

  - name: in_key_ranges
    description: A condition on the bare key that holds for every row of some key ranges.
    arguments:
      - {name: settings, type: "dict[str, any]", description: The arguments of `windows()`.}
      - {name: window_ids, type: "list[int]", description: The ranges' numbers.}

  - name: windows
    description: >
      Makes a `select` on a source a stg model. With no arguments, each UTC day of its `event_ts` is a window, and a
      table with no `event_ts` is one window.
    arguments:
      - name: buckets
        type: optional[int]
        description: Splits each day, or a table with no time, into this many windows.
      - name: bucket_by
        type: optional[any]
        description: The column, or list of columns, whose hash chooses the bucket.
      - name: range_of
        type: optional[string]
        description: An integer column whose ranges are the windows, in place of days.
      - {name: range_size, type: "optional[int]", description: How many of that column's values make a window.}
      - name: watermark_lookback_hours
        type: optional[float]
        description: >
          Reads only from this long before the newest `event_ts`. It misses late rows, edits and deletes before that.

  - name: fingerprints_by_writes
    description: >
      A table of each window's row count and fingerprint. Only the windows that were written since the last build have
      their columns hashed.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The stg model, as `source_query()` describes it."}
      - {name: stamped, type: "dict[str, any]", description: What `stamped_rows()` returns.}

  - name: stamped_rows
    description: >
      The model's rows with the stamp of their last write, and its hash. None if anything but a write can change them.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The stg model, as `source_query()` describes it."}
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: windows_landed_at
    description: A query for the windows of one landing.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: load_ts, type: any, description: When it landed.}
      - {name: columns, type: string, description: What to select.}
      - {name: ledger, type: "optional[relation]", description: "The table of windows. By default, `audit.windows`."}

  - name: landed_windows
    description: A query for each window that has rows, as it last landed.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: ledger, type: relation, description: The table of windows.}

  - name: rows_as_text
    description: The source's query for some rows as text, each with its time and window.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}
      - {name: filter, type: string, description: Which rows to read.}

  - name: read_source_once
    description: >
      Reads the fingerprints and the changed rows in one statement. Returns its table, and a query for each part.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}
      - {name: since, type: string, description: "The condition of a watermark, or `true`."}
      - {name: is_whole, type: bool, description: Whether every window is wanted.}

  - name: rows_and_fingerprints
    description: The source's query for some rows and all fingerprints. `_rows` is null in the rows.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}
      - {name: filter, type: string, description: Which rows to read.}
      - {name: fingerprints, type: string, description: A `from` item of the fingerprints.}

  - name: windows_of_read
    description: A `from` item of the fingerprints that one read brought.
    arguments:
      - {name: read, type: string, description: The table of the read.}

  - name: read_by_digests
    description: The one read on Trino, which tells the source what has landed.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}
      - {name: since, type: string, description: "The condition of a watermark, or `true`."}
      - {name: landed, type: string, description: The query of `landed_windows()`.}
      - {name: is_whole, type: bool, description: Whether every window is wanted.}

  - name: pxf_read_table
    description: The definition of the PXF table that gives the model's rows and fingerprints.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}

  - name: read_through_pxf
    description: The one read on Greenplum, which is repeated until it holds every window that differs.
    arguments:
      - {name: query, type: "dict[str, any]", description: "The model's query, from `source_query()`."}
      - {name: landed, type: string, description: The query of `landed_windows()`.}
      - {name: is_whole, type: bool, description: Whether every window is wanted.}

  - name: window_ranges
    description: Conditions that PXF can pass on, and that together cover some windows.
    arguments:
      - {name: window_ids, type: "list[int]", description: The windows.}
