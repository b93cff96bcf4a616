macros:
  - name: failing_on
    description: A query that gives `rows`, or fails with a message when it is read, on either engine.
    arguments:
      - {name: rows, type: string, description: The query to guard.}
      - {name: problems, type: string, description: "A query with the column `message`, and no rows if all is well."}
