data_tests:
  - name: kept_plus_rejected_is_raw
    description: >
      In each month, kept and rejected trips add up to the rows in the files. `dbt build` compares what it counted when
      it read a month with the files' own footers, and so reads no rows. `dbt test` counts the views afresh.
