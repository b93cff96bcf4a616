macros:
  - name: is_greenplum
    description: Whether the target is Greenplum or Cloudberry.

  - name: greenplum_layout
    description: A table's storage and distribution.
    arguments:
      - {name: relation, type: relation, description: The table.}
      - {name: columns, type: any, description: "The names of the columns, as a list or as the keys of a dict."}

  - name: distribution
    description: The `distributed` clause for a table of the model's rows.
    arguments:
      - {name: columns, type: any, description: "The names of the columns, as a list or as the keys of a dict."}

  - name: scratch_distribution
    description: The `distributed` clause for a scratch table.

  - name: greenplum__connect_source
    description: What `connect_source()` does on Greenplum.
    arguments:
      - {name: address, type: "optional[dict[str, any]]", description: "The Postgres source, from `source_address()`."}

  - name: greenplum__external_table
    description: What `external_table()` does on Greenplum.
    arguments:
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: pxf_type
    description: The type in which PXF reads a source column.
    arguments:
      - {name: column, type: "dict[str, any]", description: Its row of `information_schema.columns`.}

  - name: pxf_rows
    description: The source's query for a table, in the types of `pxf_type()`.
    arguments:
      - {name: table, type: "dict[str, any]", description: "A source table, as `open_source()` describes it."}

  - name: pxf_table
    description: What follows `create external table` for a named query. It also logs the file that PXF needs.
    arguments:
      - {name: relation, type: any, description: The external table.}
      - {name: columns, type: "dict[str, any]", description: Each column's type.}
      - {name: label, type: string, description: The start of the file's name.}
      - {name: query, type: string, description: What the source runs.}
