macros:
  - name: complete_since
    description: Makes a query on an ODS table fail if a version that it needs is in an archive.
    arguments:
      - {name: rows, type: string, description: The query.}
      - {name: ods, type: relation, description: The ODS table that it reads.}
      - {name: instant, type: string, description: SQL for the earliest time that it asks about.}

  - name: check_replayable
    description: Refuses to create the current ODS table while some of its loads or versions are archived.
    arguments:
      - {name: stg, type: relation, description: The stg table that it would be made from.}
