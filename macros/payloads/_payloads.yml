macros:
  - name: materialization_batches_default
    description: Builds the stg table of an API entity, which `strata land` fills. A build loads nothing into it.

  - name: payloads
    description: >-
      The whole of an API entity's stg model. Each field named gets a text column beside `payload`.
    arguments:
      - name: fields
        type: any
        description: A list of field names, or a mapping of column names to a field's name or to its path as a list.
      - name: delete_flag
        type: any
        description: The name or path of the API's own delete flag, or none if it has no flag.

  - name: payload_columns
    description: >-
      The columns that an API entity's `typed` CTE selects after its own, for `versions`.

  - name: flag_texts
    description: >-
      The lower-case texts of a delete flag, as a SQL list.
    arguments:
      - name: is_deleted
        type: bool
        description: True for the texts that mean deleted, false for those that mean live.

  - name: batch_columns
    description: >-
      The names and types of strata's own columns in an API entity's stg table.

  - name: stg_payload_columns
    description: >-
      The names and types of all the columns of an API entity's stg table.
    arguments:
      - name: fields
        type: dict[str, list[str]]
        description: Each column's path in a record.

  - name: fill_new_fields
    description: >-
      Reads fields from the payloads of batches that landed before the model named them.
    arguments:
      - name: fields
        type: dict[str, list[str]]
        description: Each column's path in a record.

  - name: field_text
    description: >-
      A field of a payload as text, with every digit of a number, and U+FFFD for a NUL.
    arguments:
      - name: payload
        type: str
        description: A SQL expression for canonical JSON text.
      - name: path
        type: list[str]
        description: The names that lead to the field, outermost first.

  - name: check_batch
    description: >-
      The cause and cure if a batch has an unknown delete flag or was landed under another mode, or else none.
    arguments:
      - name: ods
        type: dict[str, any]
        description: The ODS model's settings, from `ensure_ods_table`.
      - name: scope
        type: dict[str, any]
        description: The batch's rows, from `load_scope`.

  - name: ways_past_batch
    description: >-
      The lines that end the refusal of a batch.
    arguments:
      - name: ods
        type: dict[str, any]
        description: The ODS model's settings, from `ensure_ods_table`.
      - name: landing
        type: dict[str, any]
        description: The batch's row of `audit.landings`.

  - name: is_batch_covered
    description: >-
      Whether later batches speak for a refused batch's window and for each of its records.
    arguments:
      - name: ods
        type: dict[str, any]
        description: The ODS model's settings, from `ensure_ods_table`.
      - name: landing
        type: dict[str, any]
        description: The batch's row of `audit.landings`.
      - name: later_landings
        type: list[dict[str, any]]
        description: The batches that wait behind it.

  - name: without_payloads
    description: The names of the columns other than `payload` and `_compared`.
    arguments:
      - name: columns
        type: dict[str, str]
        description: The ODS model's columns and their types.

  - name: with_payloads
    description: A subquery of the compared records that make a version, each with its payload.
    arguments:
      - &ods
        name: ods
        type: dict[str, any]
        description: The ODS model's settings, from `ensure_ods_table`.
      - &scope
        name: scope
        type: dict[str, any]
        description: The batch's rows, from `load_scope`.
      - name: compared
        type: str
        description: The scratch table that holds each record's outcome.

  - name: is_repeated
    description: A test that is true of a record whose key comes again later in its batch.
    arguments: [*ods, *scope]

  - name: fills_new_column
    description: A test that is true of a `landed` record with a value in a column that is null in its `latest` version.
    arguments: [*ods]

  - name: spare_memory_for_batches
    description: Keeps the memory of a large batch small, and returns whether it lowered the engine's limit.
    arguments:
      - *ods
      - {name: pending, type: "list[dict[str, any]]", description: The batches that wait.}
