macros:
  - name: cast_with_era
    description: >
      In an ODS model, casts a stg column to a date or a timestamp on any engine, even where its year is BC.
      Other values get the same type and `content_hash` as from a plain cast, so the switch makes no versions.
    arguments:
      - {name: column, type: string, description: "The stg column's name, with no quotes."}
      - {name: type, type: string, description: "`date`, `timestamp` or `timestamptz`."}

  - name: is_bc
    description: A test that is true of a date or timestamp that Postgres printed with a year BC.
    arguments:
      - {name: text, type: string, description: A SQL expression of type text.}
