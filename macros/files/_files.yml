macros:
  - name: materialization_file_view_duckdb
    description: "A view on files, which are checked first."

  - name: materialization_monthly_from_files_duckdb
    description: "A table with `year` and `month`, which reads only the months whose files changed."

  - name: materialization_monthly_mart_duckdb
    description: "A small table with `year` and `month`, in the warehouse or in DuckLake, which writes only the months that differ."

  - name: check_list
    description: "Refuses a view with `meta.list_key` that is empty, or whose key is null or repeated."
    arguments:
      - {name: node, type: "dict[str, any]", description: "A model, from dbt's graph."}

  - name: commit_view
    description: "Checks the files behind this model, and commits it as a view."
    arguments:
      - {name: sql, type: string, description: "A query."}

  - name: is_files_as_views
    description: "Whether `files_as_views` is set, as a dbt variable or as `STRATA_FILES_AS_VIEWS`."

  - name: commit_dry_run
    description: "Creates this model empty if it is missing, and commits."
    arguments:
      - {name: sql, type: string, description: "A query."}

  - name: write_to_lake
    description: "Writes the changed months to DuckLake as one snapshot, and points this model's view at it."
    arguments:
      - {name: store, type: "dict[str, any]", description: "What `stores` returns."}
      - {name: fresh, type: string, description: "A scratch table that holds the model's rows."}
      - {name: columns, type: "dict[str, str]", description: "Column names and their types, in order."}

  - name: lake_files
    description: "The files of a lake table's current snapshot."
    arguments:
      - {name: table, type: relation, description: "A table in the lake."}

  - name: is_lake_intact
    description: "Whether every file of a lake table is present and has all its rows."
    arguments:
      - {name: table, type: relation, description: "A table in the lake."}
      - {name: present, type: "list[any]", description: "The files that are in the table's folder."}

  - name: replace_months
    description: "Deletes the changed months from a table, and inserts those that still have rows."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}
      - {name: rows, type: string, description: "A table name, or a query in brackets."}
      - {name: changed, type: "list[any]", description: "What `record_changed_windows` returns."}

  - name: in_months
    description: "A condition on `year` and `month` that DuckDB can use to skip files."
    arguments:
      - {name: windows, type: "list[any]", description: "Rows that have a `window_id`."}

  - name: write_changed_months
    description: "Replaces the months of a table that differ from fresh rows, and returns them."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}
      - {name: fresh, type: string, description: "A scratch table that holds the model's rows."}

  - name: month_fingerprints
    description: "A query for the row count and the fingerprint of each month."
    arguments:
      - {name: rows, type: string, description: "A table name, or a query in brackets."}

  - name: open_inputs
    description: "Checks the files behind a model, and returns their months and checksums of the views on the way."
    arguments:
      - {name: node, type: "dict[str, any]", description: "A model, from dbt's graph."}

  - name: open_files
    description: "Points a source's `X_ext` view at its files, once in a run, and returns their months."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}

  - name: find_files
    description: "Lists a source's files, and refuses a store that is empty or no longer named."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: store, type: "dict[str, any]", description: "What `stores` returns."}
      - {name: pattern, type: string, description: "A glob, as an SQL literal."}
      - {name: origin, type: string, description: "The comment on the source's view, which says where its files were."}

  - name: read_list
    description: "A query on a small CSV file, as text."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: pattern, type: string, description: "A glob, as an SQL literal."}
      - {name: file, type: "dict[str, any]", description: "A file, as `list_files` gives it."}

  - name: find_header
    description: "The line, the delimiter and the columns of a CSV file's header."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: file, type: "dict[str, any]", description: "A file, as `list_files` gives it."}
      - {name: lines, type: "list[string]", description: "The file's first lines."}

  - name: read_months
    description: "A query on a source's Parquet files, and each month's row count and fingerprint, from footers alone."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: pattern, type: string, description: "A glob, as an SQL literal."}
      - {name: files, type: "list[any]", description: "Files, as `list_files` gives them."}

  - name: month_path
    description: "The pattern that takes the year and the month from a path."

  - name: read_footers
    description: "Each Parquet file's row count, checksum and columns, by file name."
    arguments:
      - {name: files, type: "list[any]", description: "Files, as `list_files` gives them."}

  - name: months_query
    description: "A query that gives each column one name and type, however each file spells it."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: pattern, type: string, description: "A glob, as an SQL literal."}
      - {name: layouts, type: "list[any]", description: "One footer for each distinct set of columns."}

  - name: stored_as
    description: "A relation's type, and a view's comment."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}

  - name: replace_view
    description: "Creates or replaces a view, unless it is up to date."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}
      - {name: sql, type: string, description: "A query."}
      - {name: description, type: string, description: "The start of the view's comment."}
      - {name: parents, type: "list[any]", description: "Checksums of the views that it reads."}

  - name: replace_table
    description: "Replaces a table or a view with an empty table."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}
      - {name: columns, type: "dict[str, str]", description: "Column names and their types, in order."}

  - name: has_columns
    description: "Whether a relation is a table with exactly these columns."
    arguments:
      - {name: relation, type: relation, description: "The table or view."}
      - {name: columns, type: "dict[str, str]", description: "Column names and their types, in order."}

  - name: no_rows
    description: "A query with these columns and no rows."
    arguments:
      - {name: columns, type: "dict[str, str]", description: "Column names and their types, in order."}

  - name: bare_names
    description: "Names in lower case, with only their letters and digits."
    arguments:
      - {name: names, type: "list[string]", description: "The names."}

  - name: find_columns
    description: "For each column in `meta.spellings`, the positions of the names that spell it."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: names, type: "list[string]", description: "The names."}

  - name: declared_types
    description: "A source's columns and their `data_type`."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}

  - name: refuse_missing_column
    description: "Refuses a file that lacks a column, naming the known spellings."
    arguments:
      - {name: source, type: "dict[str, any]", description: "A source table, from dbt's graph."}
      - {name: file, type: string, description: "The file's name."}
      - {name: column, type: string, description: "A column of the source."}

  - name: stores
    description: "The raw store, the lake and its catalog, as the DuckDB plugin resolved them."

  - name: check_store
    description: "Refuses a URL that is not a plain `s3://` one."
    arguments:
      - {name: variable, type: string, description: "The name of the variable, for the message."}
      - {name: location, type: string, description: "A folder or a URL."}

  - name: pattern_in
    description: "A glob below a folder, as an SQL literal."
    arguments:
      - {name: folder, type: string, description: "A folder or an `s3://` URL."}
      - {name: pattern, type: string, description: "The glob below it."}

  - name: list_files
    description: "The name, size and date of each file. It returns only when the second in which the newest was written is over."
    arguments:
      - {name: pattern, type: string, description: "A glob, as an SQL literal."}

  - name: file_list
    description: "An SQL list of file names that match only themselves."
    arguments:
      - {name: names, type: "list[string]", description: "The names."}

  - name: whole_number
    description: "The value as an integer, or null if it is not exactly one."
    arguments:
      - {name: value, type: string, description: "An SQL expression."}

  - name: calendar_time
    description: "The timestamp, or null if it is outside the years 1 to 9999."
    arguments:
      - {name: value, type: string, description: "An SQL expression."}

  - name: trimmed
    description: "The text in NFC, with plain spaces and none at either end, or null if nothing is left."
    arguments:
      - {name: text, type: string, description: "An SQL expression of type text."}
