# Driven by the variables in docs/reference.md, so it holds no secret and needs no edit.
strata:
  target: "{{ env_var('DBT_TARGET', '') or 'duckdb' }}"
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('STRATA_HOME', '') or 'data' }}/warehouse.duckdb"
      schema: stg
      threads: 2
      plugins:
        # Attaches the source read-only, as the database `source`.
        - module: strata.duckdb_plugin
          config: {demo: true}

    postgres: &postgres
      type: postgres
      host: "{{ env_var('STRATA_PG_HOST', '') or 'localhost' }}"
      port: "{{ (env_var('STRATA_PG_PORT', '') or 5432) | int }}"
      user: "{{ env_var('STRATA_PG_USER', '') or 'postgres' }}"
      password: "{{ env_var('DBT_ENV_SECRET_PG_PASSWORD', '') }}"
      dbname: "{{ env_var('STRATA_PG_DB', '') or 'postgres' }}"
      schema: stg
      threads: 2
      connect_timeout: 5
      retries: 0
      # dbt lets only a profile read a secret, and libpq ignores this field unless there is a client
      # certificate. So it carries the source's password to the macro that makes the user mapping.
      sslkey: "{{ env_var('DBT_ENV_SECRET_SOURCE_PASSWORD', '') }}"

    # The macros know Greenplum and Cloudberry by this name.
    greenplum: *postgres

    trino:
      type: trino
      host: "{{ env_var('STRATA_TRINO_HOST', '') or 'localhost' }}"
      port: "{{ (env_var('STRATA_TRINO_PORT', '') or 8080) | int }}"
      user: "{{ env_var('STRATA_TRINO_USER', '') or 'strata' }}"
      # With a password, the connection is HTTPS and its certificate is checked.
      method: "{{ 'ldap' if env_var('STRATA_TRINO_AUTH', '') == 'password' else 'none' }}"
      password: "{{ env_var('DBT_ENV_SECRET_TRINO_PASSWORD', '') }}"
      cert: true
      database: "{{ env_var('STRATA_TRINO_CATALOG', '') or 'warehouse' }}"
      schema: stg
      threads: 2
      timezone: UTC
