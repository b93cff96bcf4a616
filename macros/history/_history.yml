macros:
  - name: valid_versions
    description: >
      A query for each version of an ODS table, with the time for which it held: from `valid_from` up to, and not
      including, `valid_to`. A delete closes the version before it. It fails while the table has archived versions.
    arguments:
      - &ods_model {name: ods, type: relation, description: The `ref()` of an ODS model.}
      - {name: valid_from, type: string, description: The name of the column for the start.}
      - {name: valid_to, type: string, description: "The name of the column for the end, which is null while it holds."}

  - name: as_of
    description: >
      A query for the rows that an ODS table held at a time. It fails if that is before the horizon of its archives.
    arguments:
      - *ods_model
      - &at {name: at, type: any, description: "A date or time, in UTC unless it has an offset; or SQL that gives one."}

  - name: versions_and_successors
    description: The `from` and `where` of the versions that are not deletes, each joined to the next as `later`.
    arguments:
      - *ods_model

  - name: instant_or_expression
    description: SQL for the instant that `as_of` was given.
    arguments:
      - *at

  - name: import_snapshot
    description: Gives an empty ODS table the history of a dbt snapshot, in one transaction. For `dbt run-operation`.
    arguments:
      - {name: snapshot, type: string, description: "The snapshot, or a view on it, as `schema.table`."}
      - {name: into, type: string, description: The name of the ODS table or of its model.}
      - &timezone {name: timezone, type: string, description: "The zone of the snapshot's times, if they have none."}

  - name: find_ods_model
    description: The node of an ODS model, or an error that lists them all.
    arguments:
      - {name: name, type: string, description: The name of the table or of its model.}

  - name: find_snapshot
    description: The relation of a table or view in the warehouse, or a refusal.
    arguments:
      - {name: name, type: string, description: "`schema.table`."}
      - &ods {name: ods, type: relation, description: The ODS table that is to get the history.}

  - name: snapshot_states
    description: A query for the snapshot's rows in the ODS table's types. Refuses a value that a cast would alter.
    arguments:
      - {name: snapshot, type: relation, description: The snapshot.}
      - *ods
      - &columns {name: columns, type: "dict[str, str]", description: "The ODS table's own columns, and their types."}
      - &key {name: key, type: "list[str]", description: The key's columns.}
      - *timezone

  - name: check_snapshot_keys
    description: Refuses a snapshot in which the order of a key's rows is unknown.
    arguments:
      - &states {name: states, type: string, description: A table that holds the result of `snapshot_states`.}
      - *ods
      - *key

  - name: snapshot_versions
    description: A query for the ODS versions that a snapshot's rows make, deletes included.
    arguments:
      - *states
      - *columns
      - {name: settings, type: "dict[str, any]", description: The model's `meta.versions`.}
      - &until {name: until, type: any, description: The instant from which changes are left out.}

  - name: record_import
    description: Writes the import's row in `audit.loads`, and returns its counts.
    arguments:
      - *ods
      - *key
      - *states
      - *until
