macros:
  - name: source_catalog_name
    description: The name of Trino's catalog for the source.

  - name: passed_through
    description: A `from` item that Trino has the source run as it is.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: in_dialect
    description: A model's SQL, with its casts spelled as the engine needs them.
    arguments:
      - {name: sql, type: string, description: A `select`.}

  - name: trino_type
    description: The Trino type in which Iceberg stores a type.
    arguments:
      - {name: type, type: string, description: "The type, as Postgres spells it."}

  - name: trino_cast
    description: A cast on Trino that reads the texts which Postgres reads.
    arguments:
      - {name: value, type: string, description: SQL for the value.}
      - {name: type, type: string, description: "The type, as Postgres spells it."}

  - name: year_of_infinity
    description: The year that stands for `infinity` on Trino.

  - name: trino_microseconds
    description: The microseconds since 1970, on Trino.
    arguments:
      - {name: time, type: string, description: SQL for a time.}

  - name: take_turn
    description: On Trino, stops earlier builds from writing, and waits for their running statements.

  - name: turn
    description: The empty table that exists for as long as this build may write.
