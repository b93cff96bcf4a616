macros:
  - name: canonical_text
    description: A typed value as the same text on every engine and in any time zone, for `content_hash`.
    arguments:
      - &column {name: column, type: string, description: SQL for the column.}
      - &type {name: type, type: string, description: The SQL type.}

  - name: columns_of_table
    description: A table's column names and types, in order. A table that does not exist has none.
    arguments:
      - &relation {name: relation, type: relation, description: The table or view.}

  - name: duckdb__columns_of_table
    description: What `columns_of_table()` does on DuckDB.
    arguments:
      - *relation

  - name: postgres__columns_of_table
    description: What `columns_of_table()` does on Postgres.
    arguments:
      - *relation

  - name: columns_of_query
    description: A query's column names and types, in order, without running it.
    arguments:
      - &sql {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}

  - name: duckdb__columns_of_query
    description: What `columns_of_query()` does on DuckDB.
    arguments:
      - *sql

  - name: postgres__columns_of_query
    description: What `columns_of_query()` does on Postgres.
    arguments:
      - *sql

  - name: comments_in_schema
    description: Each table and view in a relation's schema, with its comment.
    arguments:
      - *relation

  - name: ensure_schema
    description: Creates a relation's schema if it is missing, and otherwise needs no privilege.
    arguments:
      - *relation

  - name: is_view_up_to_date
    description: Whether a view already has this query. Always false on DuckDB, where replacing costs less than asking.
    arguments:
      - *relation
      - *sql

  - name: to_timestamptz
    description: Casts text to `timestamptz`.
    arguments:
      - &text {name: text, type: string, description: SQL for the text.}

  - name: utc_date
    description: The UTC date of an instant, whatever the session's time zone.
    arguments:
      - &instant {name: instant, type: string, description: SQL for a `timestamptz`.}

  - name: matches
    description: A condition that is true when the whole of a text matches a regular expression.
    arguments:
      - *text
      - {name: pattern, type: string, description: The regular expression.}

  - name: json_text
    description: A top-level field of a JSON document, as text.
    arguments:
      - {name: document, type: string, description: "SQL for the JSON, or its text."}
      - {name: field, type: string, description: The field's name.}

  - name: concat_skipping_nulls
    description: Joins any number of texts, leaving out those that are null.
    arguments:
      - {name: parts, type: "list[string]", description: SQL for each text.}

  - name: sha256_hex
    description: The SHA-256 of a text's UTF-8 bytes, in lower-case hex.
    arguments:
      - *text

  - name: ensure_foreign_server
    description: >
      Makes the `postgres_fdw` server and user mapping agree with the environment, and runs no DDL when they do.
    arguments:
      - &address {name: address, type: "optional[dict[str, string]]", description: What `source_address()` returned.}

  - name: ensure_user_mapping
    description: >
      Maps the warehouse's role to the source's. The password is a bound parameter, so dbt neither logs nor saves it.
    arguments:
      - {name: user, type: string, description: The role at the source.}

  - name: ensure_indexes
    description: >
      On Postgres, creates a table's missing indexes concurrently, and rebuilds invalid ones. DuckDB needs none.
    arguments:
      - *relation
      - {name: indexes, type: "dict[str, string]", description: "The end of each index's name, and its columns."}

  - name: index_audit_table
    description: On Postgres, indexes a new audit table by table name and one more column.
    arguments:
      - *relation
      - {name: order, type: string, description: The column that orders a table's rows in it.}

  - name: analyze_if_grown
    description: >
      On Postgres, renews a table's statistics if it grew by a tenth, because the next model will not wait for
      autovacuum.
    arguments:
      - *relation
      - {name: added, type: "optional[int]", description: How many rows were added. None always analyzes.}

  - name: connect_source
    description: Reaches the source, and returns why it cannot be read, or none.
    arguments:
      - *address

  - name: source_columns
    description: A query for the source's `information_schema.columns`.
    arguments:
      - &schemas {name: schemas, type: string, description: "The schemas to list, as SQL literals joined by commas."}

  - name: external_table
    description: The kind of object that `X_ext` is, and the statement that creates it.
    arguments:
      - &table {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: for_grouping_at_source
    description: A query's rows, in the form that the source groups fastest.
    arguments:
      - {name: hashed, type: string, description: A query for each row's window and hash.}

  - name: from_source
    description: A `from` item that the source computes.
    arguments:
      - *sql

  - name: run_against_source
    description: Runs a statement that holds a `from_source()`, with the settings that keep the work at the source.
    arguments:
      - &run_against_source_sql {name: sql, type: string, description: The statement.}

  - name: scratch_from_source
    description: A temporary table of what the source returns for a query. Returns its name.
    arguments:
      - &name {name: name, type: string, description: "The table's name, less its leading underscore."}
      - *sql

  - name: source_catalog_columns
    description: The columns of `information_schema.columns` that strata reads.

  - name: duckdb__connect_source
    description: What `connect_source()` does on DuckDB.
    arguments:
      - *address

  - name: duckdb__source_columns
    description: What `source_columns()` does on DuckDB.
    arguments:
      - *schemas

  - name: duckdb__external_table
    description: What `external_table()` does on DuckDB.
    arguments:
      - *table

  - name: duckdb__from_source
    description: What `from_source()` does on DuckDB.
    arguments:
      - *sql

  - name: duckdb__run_against_source
    description: What `run_against_source()` does on DuckDB.
    arguments:
      - *run_against_source_sql

  - name: postgres__connect_source
    description: What `connect_source()` does on Postgres.
    arguments:
      - *address

  - name: postgres__source_columns
    description: What `source_columns()` does on Postgres.
    arguments:
      - *schemas

  - name: postgres__external_table
    description: What `external_table()` does on Postgres.
    arguments:
      - *table

  - name: postgres__from_source
    description: What `from_source()` does on Postgres.
    arguments:
      - *sql

  - name: postgres__run_against_source
    description: What `run_against_source()` does on Postgres.
    arguments:
      - *run_against_source_sql

  - name: is_source_postgres
    description: Whether the source's engine, which may differ from the warehouse's, is Postgres.

  - name: source_day
    description: The UTC date of a time, in a form that `postgres_fdw` sends to the source.
    arguments:
      - *column
      - *type

  - name: source_instant
    description: A time as a literal that the source can compare with `event_ts`.
    arguments:
      - {name: value, type: any, description: A datetime in UTC.}
      - {name: type, type: string, description: The type of `event_ts` at the source.}

  - name: source_text
    description: A value as the text that Postgres prints for it, computed by the source.
    arguments:
      - *column
      - {name: type, type: string, description: The column's type at the source.}

  - name: source_quotient
    description: Integer division, as the source writes it.
    arguments:
      - {name: integer, type: string, description: SQL for the dividend.}
      - {name: divisor, type: int, description: What to divide it by.}

  - name: source_hash
    description: A 64-bit hash of a row, computed by the source, which differs whenever a column's text does.
    arguments:
      - {name: columns, type: "dict[str, string]", description: Each column's name and type.}

  - name: summable_hash
    description: A second hash, without which two rows that swap a value could leave a window's sum as it was.
    arguments:
      - {name: hash, type: string, description: SQL for the row's hash.}

  - name: postgres_hash
    description: >
      A 64-bit hash of one Postgres value that tells apart values which only compare equal, such as `1 day` and `24
      hours`.
    arguments:
      - *column
      - *type
      - {name: seed, type: int, description: A number that differs for each column.}

  - name: postgres_types
    description: >
      The Postgres types that can be hashed without printing them, each with its binary output function if it needs one.

  - name: postgres_scan_settings
    description: The settings that make Postgres group many rows into few windows quickly.

  - name: source_column_types
    description: The names and types that a query's columns have at the source.
    arguments:
      - {name: rows, type: string, description: The stg model's query.}

  - name: surrogate_key
    description: A `bigint` from the MD5 of a business key, so it is the same after a rebuild and on every engine.
    arguments:
      - {name: text, type: string, description: "SQL for the business key, as text."}

  - name: date_key
    description: A date as a number such as 20251029. `infinity` gives null.
    arguments:
      - &date {name: date, type: string, description: SQL for the date.}

  - name: month_of
    description: The first day of a date's month.
    arguments:
      - *date

  - name: ratio
    description: A quotient, rounded the same way on every engine. Null when the divisor is 0.
    arguments:
      - {name: dividend, type: string, description: SQL for a number with at most two decimal places.}
      - {name: divisor, type: string, description: SQL for what it is divided by.}
      - {name: digits, type: int, description: How many decimal places to keep.}

  - name: is_valid_at
    description: >
      A condition that is true when an instant lies in a row's `[valid_from, valid_to)`. A null bound is open.
    arguments:
      - {name: table, type: string, description: The alias of the table that has those two columns.}
      - *instant

  - name: begin_transaction
    description: >
      Opens a transaction in which nobody else writes a table or its inputs, and in which text does not depend on
      settings.
    arguments:
      - *relation
      - &inputs {name: inputs, type: "list[relation]", description: Tables that must not change until the commit.}

  - name: duckdb__begin_transaction
    description: What `begin_transaction()` does on DuckDB.
    arguments:
      - *relation
      - *inputs

  - name: postgres__begin_transaction
    description: What `begin_transaction()` does on Postgres.
    arguments:
      - *relation
      - *inputs

  - name: postgres_text_settings
    description: Fixed values for each setting that changes how Postgres prints or reads a value.

  - name: scratch
    description: A temporary table of a query's rows, which lives until `drop_scratch()`. Returns its name.
    arguments:
      - *name
      - *sql

  - name: drop_scratch
    description: Drops temporary tables that `scratch()` made.
    arguments:
      - {name: scratch, type: any, description: "A name that it returned, or a list of them."}

  - name: compression_of_distinct_text
    description: What follows the type of a text column whose values seldom repeat.

  - name: spare_memory
    description: Lowers DuckDB's memory limit to what a large API batch needs, and returns whether it did.
    arguments:
      - {name: records, type: int, description: How many records the largest waiting batch has.}
      - {name: longest_record, type: int, description: The bytes of the entity's longest record.}

  - name: set_memory_limit
    description: Sets DuckDB's memory limit.
    arguments:
      - {name: bytes, type: "optional[int]", description: The limit. None puts back the one that the run began with.}

  - name: type_text
    description: The text type, as the engine's catalog spells it.

  - name: type_timestamptz
    description: The type of an instant, as the engine's catalog spells it.

  - name: plain_numeric_size
    description: The precision and scale that a bare `numeric` has on this engine.

  - name: stamp_columns
    description: The system columns that say which transaction wrote a row, and where it lies.

  - name: stamped_table
    description: A `from` item of a source table's columns and its `stamp_columns()`.
    arguments:
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: stamp_hash
    description: SQL for a hash that changes with each write of a row.
    arguments:
      - name: unsettled
        type: "dict[str, str]"
        description: "The columns that `can_change_unwritten()`, with their types."

  - name: can_change_unwritten
    description: Whether a value's text can change while its row is not written.
    arguments:
      - {name: data_type, type: string, description: As `information_schema.columns` has it.}

  - name: read_table_layouts
    description: >
      Gives a `layout` to each table whose stamps can be followed. Stamps are compared only while it stays the same.
    arguments:
      - {name: tables, type: "list[dict[str, any]]", description: The tables that this run reads.}
      - {name: schemas, type: string, description: "The schemas of the tables, as SQL literals joined by commas."}

  - name: source_catalog
    description: A `from` item for one of the source's system catalogs.
    arguments:
      - {name: name, type: string, description: Its name in `pg_catalog`.}
      - {name: types, type: "dict[str, str]", description: "The columns to read, with their types."}

  - name: source_table
    description: A `from` item, for use inside `from_source()`, that reads any columns of a source table.
    arguments:
      - {name: schema, type: string, description: The table's schema at the source.}
      - {name: name, type: string, description: The table's name.}
      - {name: columns, type: "dict[str, any]", description: "For each name to give, the source's column and its type."}

  - name: source_start_time
    description: When the source's server started, as text. None if the role may not see it.

  - name: duckdb__source_table
    description: What `source_table()` does on DuckDB.
    arguments:
      - {name: schema, type: string, description: The table's schema at the source.}
      - {name: name, type: string, description: The table's name.}
      - {name: columns, type: "dict[str, any]", description: "For each name to give, the source's column and its type."}

  - name: duckdb__source_start_time
    description: What `source_start_time()` does on DuckDB.

  - name: postgres__source_table
    description: What `source_table()` does on Postgres.
    arguments:
      - {name: schema, type: string, description: The table's schema at the source.}
      - {name: name, type: string, description: The table's name.}
      - {name: columns, type: "dict[str, any]", description: "For each name to give, the source's column and its type."}

  - name: postgres__source_start_time
    description: What `source_start_time()` does on Postgres.

  - name: fetch_from_source
    description: The rows of a query that the source computes.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: failure_to_read
    description: Why Postgres cannot read some rows, or none. The transaction stays alive.
    arguments:
      - {name: rows, type: string, description: What follows `from`.}

  - name: foreign_type
    description: The type that a source column has in a foreign table.
    arguments:
      - {name: column, type: "dict[str, any]", description: Its row in `information_schema.columns`.}

  - name: in_blocks_where
    description: A test that is true wherever a condition is, and lets DuckDB skip the other blocks.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: column, type: string, description: An integer column by which its rows are clustered.}
      - {name: condition, type: string, description: SQL that picks the rows.}

  - name: computed_once
    description: Ends a subquery whose columns must not be computed again at each use.

  - name: is_among
    description: Whether a column holds one of some integers, in the form that each engine scans fastest.
    arguments:
      - {name: column, type: string, description: SQL for the column.}
      - {name: integers, type: "list[int]", description: One or more.}

  - name: as_one_filter
    description: Several conditions, in the form of which each engine makes the best estimate.
    arguments:
      - {name: conditions, type: string, description: SQL for the conditions.}

  - name: group_by_sorting
    description: Makes Postgres group by sorting, or leaves the choice to it again.
    arguments:
      - {name: is_on, type: bool, description: Which of the two.}

  - name: trino__columns_of_table
    description: What `columns_of_table()` does on Trino.
    arguments:
      - {name: relation, type: relation, description: The table.}

  - name: trino__columns_of_query
    description: What `columns_of_query()` does on Trino.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: trino__connect_source
    description: What `connect_source()` does on Trino.
    arguments:
      - {name: address, type: "optional[dict[str, any]]", description: "The Postgres source, from `source_address()`."}

  - name: trino__source_columns
    description: What `source_columns()` does on Trino.
    arguments:
      - {name: schemas, type: string, description: SQL literals joined by commas.}

  - name: trino__external_table
    description: What `external_table()` does on Trino.
    arguments:
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: trino__from_source
    description: What `from_source()` does on Trino.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: trino__run_against_source
    description: What `run_against_source()` does on Trino.
    arguments:
      - {name: sql, type: string, description: The statement.}

  - name: trino__begin_transaction
    description: What `begin_transaction()` does on Trino.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: inputs, type: "list[relation]", description: The tables that it is made from.}

  - name: postgres_microseconds
    description: The microseconds since 1970, on Postgres and Greenplum.
    arguments:
      - {name: time, type: string, description: SQL for a time.}

  - name: stored_name
    description: "A name as the catalog keeps it: in lower case on Trino."
    arguments:
      - {name: name, type: string, description: The name as a model spells it.}

  - name: view_database
    description: The database or catalog that holds views.
    arguments:
      - {name: database, type: string, description: The one that holds tables.}

  - name: as_view
    description: A relation, in the database or catalog that holds views.
    arguments:
      - {name: relation, type: relation, description: The view.}

  - name: is_finite
    description: True of a date or time that is neither `infinity` nor `-infinity`.
    arguments:
      - {name: time, type: string, description: SQL for a time.}

  - name: scratch_name
    description: What a scratch table is called in SQL.
    arguments:
      - {name: name, type: string, description: Its short name.}

  - name: create_scratch
    description: The statement that makes a scratch table.
    arguments:
      - {name: name, type: string, description: Its short name.}
      - {name: sql, type: string, description: A `select`.}

  - name: shares_source_snapshot
    description: Whether all that one transaction reads from the source is of one moment.

  - name: portable_source_columns
    description: The source's query for its own columns, in types that a JDBC connector can carry.
    arguments:
      - {name: condition, type: string, description: Which columns to list.}

  - name: without_external_tables
    description: "A query that the source can run: each `X_ext` is spelled out in a `with`."
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: set_source_settings
    description: A query that makes the source's settings, for the rest of its transaction.

  - name: with_source_settings
    description: A query that makes the source's settings before it reads a row.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: partition_layouts
    description: >
      The layout of each partition under some tables, at any depth. It is none for one whose stamps cannot be followed.
    arguments:
      - {name: parents, type: "list[int]", description: The tables' oids.}
      - {name: catalog, type: "dict[str, any]", description: The pieces of SQL that `read_table_layouts()` shares.}

  - name: each_day
    description: A query for each day of a period, as `date_actual`.
    arguments:
      - {name: first, type: string, description: "Its first day, such as 2000-01-01."}
      - {name: last, type: string, description: Its last day.}

  - name: day_of_week
    description: A date's day of the week. Monday is 1.
    arguments:
      - {name: date, type: string, description: SQL for a date.}

  - name: just_after
    description: The microsecond after an instant.
    arguments:
      - {name: instant, type: string, description: SQL for an instant.}

  - name: table_layout
    description: "What ends a `create table`: Iceberg's partitions, or Greenplum's storage and distribution."
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: columns, type: any, description: "The names of the columns, as a list or as the keys of a dict."}

  - name: has_transactions
    description: Whether several statements can commit as one. On Trino they cannot.

  - name: type_smallint
    description: The smallest integer type that the engine stores.

  - name: insert_statement
    description: An `insert`, which on Trino fails once a later build has taken over.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: columns, type: any, description: "The names of the columns, as a list or as the keys of a dict."}
      - {name: rows, type: string, description: A query for the rows.}

  - name: insert_rows
    description: Runs an `insert_statement()`.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: columns, type: any, description: "The names of the columns, as a list or as the keys of a dict."}
      - {name: rows, type: string, description: A query for the rows.}

  - name: change_rows
    description: Deletes or updates some rows.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: condition, type: string, description: Which rows.}
      - name: assignments
        type: "optional[string]"
        description: "What follows `set`. With none, the rows are deleted."

  - name: holds_every
    description: Whether the engine's type holds every value of the Postgres type.
    arguments:
      - {name: type_name, type: string, description: The name from `standard_type_name()`.}

  - name: can_retype
    description: Whether the engine can change a column's type and keep its values.
    arguments:
      - {name: old_type, type: string, description: The stored type.}
      - {name: new_type, type: string, description: The model's type.}

  - name: for_engine
    description: The target engine's own version of a macro that reaches the source.
    arguments:
      - {name: name, type: string, description: "The macro's name, without the engine's."}

  - name: source_projection
    description: The source's query for a table's columns, under names that differ in more than letter case.
    arguments:
      - *table
      - {name: kept_types, type: "optional[list[string]]", description: "The types that are not read as text. With none, all."}
