peer:
  target: "{{ env_var('DBT_TARGET') }}"
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('STRATA_HOME') }}/warehouse.duckdb"
      attach:
        - {path: "dbname={{ env_var('PGDATABASE') }}", alias: source, type: postgres, read_only: true}
    postgres:
      type: postgres
      host: "{{ env_var('STRATA_PG_HOST') }}"
      port: "{{ env_var('STRATA_PG_PORT') | int }}"
      user: "{{ env_var('STRATA_PG_USER') }}"
      password: "{{ env_var('DBT_ENV_SECRET_PG_PASSWORD') }}"
      dbname: "{{ env_var('STRATA_PG_DB') }}"
      schema: public
