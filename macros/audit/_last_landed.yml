macros:
  - name: last_landed
    description: >
      A source's `loaded_at_query`: when a build last read the table, whether or not anything had changed.
      It reads `audit.landings`, so `dbt source freshness` puts no load on the source.
    arguments:
      - {name: table, type: "optional[string]", description: "The stg table. Default: `X`, for the source table `X_ext`."}
