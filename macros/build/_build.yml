macros:
  - name: ensure_table
    description: >
      Creates a table, or adds the columns that it lacks, and returns the columns that it had before. It never drops
      one.
    arguments:
      - &relation {name: relation, type: relation, description: The table or view.}
      - {name: columns, type: "dict[str, string]", description: Each column's name and type.}
      - {name: not_null, type: "list[string]", description: The columns that a new table declares `not null`.}
      - {name: distinct_text, type: "list[string]", description: The text columns whose values may seldom repeat.}
      - {name: existing, type: "optional[dict[str, string]]", description: "Its `columns_spelled_as()`, if the caller has asked already."}

  - name: change_column_type
    description: Alters a column's type in place.
    arguments:
      - *relation
      - {name: name, type: string, description: The column's name.}
      - {name: type, type: string, description: The SQL type.}
      - {name: keep_values, type: bool, description: "Whether to cast the stored values, or else make them null."}

  - name: empty_table
    description: Deletes every row, without blocking readers as `truncate` would.
    arguments:
      - *relation

  - name: begin_model
    description: Runs the pre-hooks and opens the transaction in which a model's rows and audit rows are written.
    arguments:
      - {name: inputs, type: "list[relation]", description: Tables that must not change until the commit.}

  - name: commit_model
    description: Runs the post-hooks, commits, makes the indexes, and returns what dbt expects of a materialization.
    arguments:
      - {name: message, type: string, description: What dbt prints for the model.}
      - {name: indexes, type: "dict[str, string]", description: "The end of each index's name, and its columns."}
      - {name: type, type: string, description: "`table` or `view`."}

  - name: lookup_indexes
    description: The indexes for a model's `lookups`, which are the columns by which later models find its rows.
    arguments:
      - {name: more_columns, type: "list[string]", description: Columns to index besides those.}

  - name: generate_schema_name
    description: Names a layer's schema `stg`, `ods`, `dds` or `dm`, without dbt's prefix.
    arguments:
      - {name: custom_schema_name, type: "optional[string]", description: The model's `schema` config.}
      - &node {name: node, type: any, description: A node of dbt's graph.}

  - name: generate_alias_name
    description: Names the table of `stg_X` or `ods_X` just `X`.
    arguments:
      - {name: custom_alias_name, type: "optional[string]", description: "The model's `alias` config, which wins."}
      - *node

  - name: short_name
    description: Fits a name into Postgres's 63 bytes, with a hash so that two long names stay apart.
    arguments:
      - {name: name, type: string, description: "The name, of any length."}

  - name: relation_of
    description: The relation of a model, seed or source.
    arguments:
      - *node

  - name: option
    description: An option's value, from the dbt variable of that name or else from `STRATA_<NAME>`.
    arguments:
      - &name {name: name, type: string, description: "The option, in lower case."}

  - name: is_on
    description: Whether an option is set to anything but `false`, `no` or `0`.
    arguments:
      - *name

  - name: load_id
    description: The id that marks this run's rows, which is `--load-id` or else dbt's invocation id.

  - name: option_names
    description: Whether an option that lists tables names this one, with or without its schema.
    arguments:
      - *name
      - *relation

  - name: is_dry_run
    description: True under `--empty` and `--sample`, when tables are created and nothing is loaded.

  - name: unsampled
    description: The model's query without the subquery that `--empty` or `--sample` puts around each input.
    arguments:
      - &sql {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}

  - name: prepare
    description: The `on-run-start` hook. It creates the audit tables and opens the source, once for all models.

  - name: run_state
    description: What `prepare()` found out, shared by every model of the run. Fails if the hook is missing.

  - name: children_of
    description: The models that read a node and have a given materialization.
    arguments:
      - *node
      - {name: materialized, type: string, description: The materialization's name.}

  - name: quoted
    description: A name as a quoted SQL identifier, whatever it holds.
    arguments:
      - {name: name, type: string, description: "The name, unquoted."}

  - name: literal
    description: A value as a SQL literal, whatever it holds.
    arguments:
      - {name: value, type: any, description: "None, a number, a boolean, or anything to be written as text."}

  - name: shell_word
    description: Text as one argument of a command that a message asks the user to run.
    arguments:
      - {name: text, type: string, description: "Any text, such as a table's name."}

  - name: instant
    description: A time as a `timestamptz` expression.
    arguments:
      - {name: value, type: any, description: "A datetime with a zone, or its text."}

  - name: column_list
    description: Names, quoted and joined by commas.
    arguments:
      - {name: names, type: any, description: "A list of names, or a dict keyed by them."}
      - {name: table, type: "optional[string]", description: An alias to put before each.}

  - name: same_key
    description: A join condition on every column of a key.
    arguments:
      - {name: key, type: "list[string]", description: The key's columns.}
      - {name: left, type: string, description: One table's alias.}
      - {name: right, type: string, description: The other's alias.}

  - name: fetch
    description: Runs a query in the model's transaction, and returns its rows as dicts that keep each value's type.
    arguments:
      - *sql

  - name: refuse
    description: Fails the model with a message that starts with the table's name.
    arguments:
      - *relation
      - {name: message, type: string, description: "The cause, then the next step."}

  - name: whole
    description: A relation's name alone, where `--empty` or `--sample` would put a part of its rows.
    arguments:
      - {name: relation, type: any, description: "A relation, or SQL text, which is returned as it is."}

  - name: unquoted
    description: The name that an identifier stands for.
    arguments:
      - {name: written, type: string, description: "The identifier, with its quotes if it has any."}

  - name: without_comments
    description: A query without its `--` comments.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: columns_spelled_as
    description: A table's columns and types, in the letter case that the caller knows them by.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: names, type: any, description: The names as the model spells them.}

  - name: generate_database_name
    description: Puts views in the catalog that `STRATA_TRINO_VIEWS` names, and all else in the target database.
    arguments:
      - {name: custom_database_name, type: "optional[string]", description: The model's own `database`.}
      - {name: node, type: any, description: The model.}

  - name: undo_unfinished_landing
    description: With no transactions, deletes the stg rows and windows of a landing that was never recorded.
    arguments:
      - {name: last, type: "optional[dict[str, any]]", description: "Its last audit row, if it has one."}

  - name: undo_unfinished_loads
    description: With no transactions, deletes the versions and moves of a load that was never recorded.
    arguments:
      - {name: stg, type: relation, description: The stg table.}
      - {name: pending, type: "list[dict[str, any]]", description: The landings that wait.}

  - name: mark_unfinished_build
    description: >
      With no transactions, records that a table is being changed, so that it is rebuilt if the change never ends.
    arguments:
      - {name: last, type: "optional[dict[str, any]]", description: "Its last audit row, if it has one."}
