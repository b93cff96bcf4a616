macros:
  - name: audit
    description: The relation of one of the audit tables.
    arguments:
      - {name: name, type: string, description: "The table's name, such as `loads`."}

  - name: create_audit_tables
    description: Creates the audit tables that are missing. The source `audit` describes them.

  - name: record
    description: Inserts rows into an audit table, in the model's transaction.
    arguments:
      - {name: table, type: string, description: The audit table's name.}
      - {name: rows, type: any, description: "A dict of each column's value, or a list of such dicts."}

  - name: last_landing
    description: A stg table's newest row in `audit.landings`, or none.
    arguments:
      - &stg {name: stg, type: relation, description: The stg table.}

  - name: pending_landings
    description: The loads that have landed in stg and are not yet applied to the ODS, oldest first.
    arguments:
      - *stg
      - {name: ods, type: relation, description: The ODS table.}

  - name: now_after
    description: The time now, or a microsecond after `earlier` if the clock has stepped back.
    arguments:
      - {name: earlier, type: "optional[any]", description: The time that the result must come after.}

  - name: count_outcomes
    description: >
      Counts the rows that a load inserts, updates and skips, and refuses it if they do not add up to what landed.
    arguments:
      - {name: compared, type: string, description: "A `from` item of the landed rows, each with its outcome."}
      - {name: scope, type: "dict[str, any]", description: "What the load speaks for, from `load_scope()`."}

  - name: record_loads
    description: Writes a row to `audit.loads` for the load, and one for each load set aside before it.
    arguments:
      - name: landings
        type: list[dict[str, any]]
        description: The landings that were set aside, and last the load itself.
      - {name: counts, type: "list[dict[str, any]]", description: What `count_outcomes()` returned.}
      - {name: deleted, type: int, description: How many live keys went missing.}

  - name: last_applied
    description: As SQL, the `fetched_at` of the newest load that was applied to the model.

  - name: is_audit_table
    description: Whether a table is in `audit` and is no change log.
    arguments:
      - {name: relation, type: relation, description: The table.}
