macros:
  - name: source_tables
    description: The source tables that this model reads, its own first. Refuses a model that reads anything else.

  - name: mentions
    description: Whether a query names a column, outside its comments.
    arguments:
      - &sql {name: sql, type: string, description: "A `select`, with its Jinja already rendered."}
      - {name: column, type: string, description: "The column's name, unquoted."}

  - name: check_source
    description: >
      Refuses a source that is down, is not the one that filled the warehouse, or has lost a table or column that the
      model reads.
    arguments:
      - &tables
        name: tables
        type: list[dict[str, any]]
        description: Source tables, as `open_source()` describes them.
      - *sql
      - &last_landing
        name: last_landing
        type: optional[dict[str, any]]
        description: The table's newest row in `audit.landings`.

  - name: check_for_lost_columns
    description: Refuses a stg model that no longer lands a column which its ODS model still reads.
    arguments:
      - &landed_columns
        name: landed_columns
        type: dict[str, string]
        description: The columns that the model selects.
      - *last_landing

  - name: warn_of_new_columns
    description: Warns of source columns that the model neither loads nor leaves out.
    arguments:
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}
      - *sql
      - *landed_columns

  - name: source_address
    description: The host, port, database and user of the Postgres source, or none for the demo.

  - name: open_source
    description: Reads the source's catalog once for all selected stg models, and keeps each `X_ext` in step with it.

  - name: read_source_catalog
    description: Fills in each table's columns from the source's catalog, less those that it leaves out.
    arguments:
      - *tables

  - name: sync_external_tables
    description: Creates each `X_ext` that is missing or differs from its source table.
    arguments:
      - *tables
