macros:
  - name: apply_load
    description: >
      Applies one load to the ODS and returns none, or changes nothing and returns the cause and cure of its refusal.
    arguments:
      - &ods {name: ods, type: "dict[str, any]", description: "The ODS model, as `ensure_ods_table()` describes it."}
      - &landing {name: landing, type: "dict[str, any]", description: The load's row in `audit.landings`.}
      - name: set_aside
        type: list[dict[str, any]]
        description: The refused landings just before it, whose windows it takes over.

  - name: insert_versions
    description: Inserts a version for each landed row that is new or changed, and a delete for each missing one.
    arguments:
      - *ods
      - &scope {name: scope, type: "dict[str, any]", description: "What the load speaks for, from `load_scope()`."}
      - &compared
        name: compared
        type: string
        description: A `from` item of the landed rows, each with its outcome.
      - {name: missing, type: "optional[string]", description: "The table of `missing_rows()`, if it has any."}

  - name: check_casts
    description: Returns a refusal if one of the model's casts would round, cut or fail on a value in the load.
    arguments:
      - *ods
      - *scope

  - name: casts_in
    description: The casts of stg columns that the model's SQL makes.
    arguments:
      - *ods

  - name: check_keys
    description: Returns a refusal if a key in the load is repeated, or has a null part.
    arguments:
      - *ods
      - *scope

  - name: check_keys_in_other_windows
    description: >
      Returns a refusal if a landed key is also live in a window that did not change, and so is in the source twice.
    arguments:
      - *ods
      - *scope
      - *compared

  - name: refusal_for_keys
    description: A refusal that shows a few bad keys, or none if there are none.
    arguments:
      - *ods
      - {name: offenders, type: string, description: A query for the bad keys.}

  - name: check_mass_delete
    description: >
      Returns a refusal if the load would empty its scope, or delete more than five rows and more than half of it.
    arguments:
      - *ods
      - *scope
      - {name: counts, type: "list[dict[str, any]]", description: What `count_outcomes()` returned.}
      - {name: deleted, type: int, description: How many live keys went missing.}

  - name: hashed_rows
    description: A query for the load's rows, typed and with their `content_hash`.
    arguments:
      - *ods
      - *scope
      - &columns {name: columns, type: "dict[str, string]", description: Each column's name and type.}

  - name: compare_with_nothing
    description: A query for the rows of a first load, which have no versions to be compared with.
    arguments:
      - *ods
      - *scope

  - name: known_versions
    description: >
      A query for all versions of the keys that landed, which is the only part of the ODS that the comparison reads.
    arguments:
      - *ods
      - &landed {name: landed, type: string, description: The temporary table of the load's hashed rows.}
      - name: columns
        type: any
        description: The model's columns to select, as a list of names or a dict keyed by them.

  - name: compare_with_latest
    description: >
      A query for each landed row beside its key's latest version, with its outcome: inserted, updated or skipped.
    arguments:
      - *ods
      - *landed
      - {name: known, type: string, description: The temporary table of `known_versions()`.}

  - name: missing_rows
    description: A query for the live rows that the load speaks for and does not hold.
    arguments:
      - *ods
      - *scope
      - *compared

  - name: content_hash
    description: The SHA-256 of a row's canonical text, a bar and the delete flag.
    arguments:
      - *ods
      - *columns
      - {name: is_delete, type: string, description: "SQL for the flag, 0 or 1."}

  - name: latest_versions
    description: A query for each key's latest version, be it a delete or not.
    arguments:
      - {name: relation, type: any, description: "An ODS table, or the name of a CTE of its rows."}
      - {name: key, type: "list[string]", description: The key's columns.}

  - name: beside_successors
    description: The `from` clause that joins each of the `versions` to the one that follows it, as `later`.
    arguments:
      - {name: relation, type: any, description: A table of versions.}
      - {name: key, type: "list[string]", description: The columns of its key.}

  - name: ods_node
    description: The dbt node of an ODS table that this model reads. Fails if the relation is not one.
    arguments:
      - {name: relation, type: relation, description: The table or view.}

  - name: current_rows
    description: The whole of an `X_current` model. It takes each key's latest version, and only then drops deletes.
    arguments:
      - {name: ods, type: relation, description: The `ref()` of the ODS model.}

  - name: version_columns
    description: The columns that strata adds to each version, with their types.

  - name: ensure_ods_table
    description: Gives the ODS table the model's columns, and returns the `ods` dict that the other macros take.
    arguments:
      - {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}

  - name: retype_history
    description: Changes the type of an ODS column, unless that would alter a stored value.
    arguments:
      - {name: name, type: string, description: The column's name.}
      - {name: old_type, type: string, description: The type that it is stored in.}
      - {name: new_type, type: string, description: The type that the model gives it.}

  - name: check_rekeyed_history
    description: Refuses a new key that would split or join the stored histories, or that is null in one of them.
    arguments:
      - {name: key, type: "list[string]", description: The columns of the model's key.}

  - name: allow_mass_delete
    description: Marks a waiting load as one that may delete any number of rows.
    arguments:
      - {name: landing, type: "dict[str, any]", description: The load's row in `audit.landings`.}

  - name: forget_applied_loads
    description: >
      Marks every load of a new ODS table as pending, so that a table that was dropped is made again from stg.

  - name: materialization_history_default
    description: >
      Builds the ODS. It applies the loads that wait in stg, oldest first, and only ever inserts, whatever flags dbt is
      given.

  - name: materialization_history_view_default
    description: Builds a view that is replaced in place, so that users' views on it survive.

  - name: is_overruled
    description: Whether a later load speaks for the rows of a refused one, which can then be set aside.
    arguments:
      - *ods
      - *landing
      - {name: later_landings, type: "list[dict[str, any]]", description: The landings that wait behind it.}

  - name: load_scope
    description: >
      What a load speaks for, and which stg rows are its own. Returns the `scope` dict that the other macros take.
    arguments:
      - *ods
      - name: landings
        type: list[dict[str, any]]
        description: The landings that were set aside, and last the load itself.

  - name: standard_type_name
    description: A type's name as the SQL standard spells it, without its sizes.
    arguments:
      - {name: type, type: string, description: "A type as a model spells it, in lower case."}

  - name: exact_text_pattern
    description: A regular expression for the texts that a type holds exactly, or none if strata has none for it.
    arguments:
      - {name: type_name, type: string, description: What `standard_type_name()` returned.}
      - {name: second_digits, type: int, description: How many decimals of a second a time keeps.}

  - name: misfit
    description: A condition that is true of a text that a type cannot hold exactly, or none if no text can fail.
    arguments:
      - {name: text, type: string, description: SQL for the text.}
      - {name: type, type: string, description: The SQL type.}
      - name: source_types
        type: list[any]
        description: The column's type at the source in each landing, which may vouch for its values.

  - name: record_moves
    description: Writes to `audit.moves` the rows that changed their window and kept their content.
    arguments:
      - *landing
      - *compared

  - name: latest_moves
    description: A query for the window that each moved version now lies in.

  - name: was_first_in
    description: A condition, with no join, that keeps the versions that can now lie in some windows.
    arguments:
      - {name: window_ids, type: "list[int]", description: The windows' ids.}
      - {name: column, type: string, description: SQL for the version's `_window`.}

  - name: versions
    description: Ends an ODS model. Each new or changed row then gets a version, and each missing key a delete version.
    arguments:
      - {name: typed, type: string, description: The name of the CTE that casts the stg rows.}
      - {name: key, type: any, description: "The business key, as one column's name or a list of them."}
      - name: snapshot_mode
        type: string
        description: >
          When a missing key is a delete. `full_table`, always. `window`, inside the load's declared period. `none`,
          never.
      - name: snapshot_time_column
        type: optional[string]
        description: The column that places a row in a period. Required for `window`, and an error otherwise.
      - {name: skip_unchanged, type: bool, description: Whether a row with the hash of its latest version is skipped.}
      - name: ignore_columns
        type: list[string]
        description: Columns or payload fields whose change alone makes no version.
      - name: lookups
        type: list[string]
        description: Columns by which later models find rows. Postgres indexes them.

  - name: load_columns
    description: The stg columns that tell `versions()` which load and window a row came in. Select it in the typed CTE.

  - name: type_pattern
    description: A regular expression for a type as a cast spells it, in one group.
