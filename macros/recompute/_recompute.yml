macros:
  - name: change_log
    description: >
      The audit table that holds the rows that a table's last change removed and added, for the models that read it.
    arguments:
      - {name: relation, type: relation, description: The table or view.}

  - name: reset_change_log
    description: Leaves the model's change log empty, with the model's columns.
    arguments:
      - {name: columns, type: "dict[str, string]", description: Each column's name and type.}

  - name: model_inputs
    description: The tables that the model reads. A view on an ODS table stands for that table.

  - name: last_build
    description: A query for a table's newest row in `audit.builds`.
    arguments:
      - {name: name, type: string, description: "The table, with its schema."}

  - name: read_positions
    description: >
      Returns the model's last build, and notes on each input where it stood then, where it stands now, and whether what
      lies between is known.
    arguments:
      - &inputs {name: inputs, type: "list[dict[str, any]]", description: What `model_inputs()` returned.}

  - name: record_build
    description: Writes a row to `audit.builds`, with where each input now stands.
    arguments:
      - {name: build, type: "dict[str, any]", description: What `rebuild()` or `replace_rows()` returned.}
      - {name: last, type: "optional[dict[str, any]]", description: The model's last row in `audit.builds`.}
      - *inputs
      - {name: definition, type: string, description: A checksum of the model's query.}

  - name: rebuild
    description: Empties the model's table, and fills it from the whole query.
    arguments:
      - &sql {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}

  - name: reset_derived_table
    description: Leaves the model's table empty, with exactly the query's columns, and returns them.
    arguments:
      - *sql

  - name: changes
    description: >
      The rows of an input that changed since this model was built, both as they were and as they are. Use it in the CTE
      `touched`, and give it an alias. In a rebuild it is the whole input.
    arguments:
      - name: relation
        type: relation
        description: The `ref()` of an ODS table, not its `_current` view, or of a dds or dm model.

  - name: is_touched
    description: >
      A condition that is true of a row whose value is among those in the model's CTE `touched`. In a rebuild it is
      always true.
    arguments:
      - {name: expression, type: string, description: SQL for the row's value of the `by` column.}

  - name: recompute
    description: >
      Ends a dds or dm model. A build then replaces only the rows that a change touches, and always equals a rebuild.
    arguments:
      - {name: result, type: string, description: The name of the CTE that holds the model's rows.}
      - name: by
        type: optional[string]
        description: >
          The column by which rows are replaced, which the CTE `touched` must select. With none, any change recomputes
          the whole table.
      - name: lookups
        type: list[string]
        description: Columns by which later models find rows. Postgres indexes them.
      - {name: is_small, type: bool, description: Whether Greenplum replicates the table though it has a `by`.}

  - name: recompute_touched
    description: >
      Replaces the rows that the inputs' changes touch. Returns none if it cannot tell them, and the model is then
      rebuilt.
    arguments:
      - *sql
      - {name: by, type: string, description: The column by which rows are replaced.}
      - *inputs

  - name: changed_rows
    description: The query that `changes()` stands for in an incremental build.
    arguments:
      - {name: input, type: "dict[str, any]", description: "One of `model_inputs()`, after `read_positions()`."}

  - name: materialization_recomputed_default
    description: >
      Builds dds and dm. It does nothing if no input changed, replaces the touched rows if it can tell them, and
      otherwise rebuilds.

  - name: replace_rows
    description: Replaces the model's rows that meet a condition, and logs those that differ.
    arguments:
      - *sql
      - {name: condition, type: string, description: "SQL that picks the rows, both in the table and in the query."}
