{# Postgres reads the source through postgres_fdw. With no source named, the demo is in the warehouse's own database. #}
{% macro postgres__connect_source(address) %}
    {% if not address %}{{ return(none) }}{% endif %}
    {% do strata.ensure_foreign_server(address) %}
    {% set catalog = strata.audit('source_columns') %}
    {% if not strata.columns_of_table(catalog) %}
        {% call statement() %}
            create foreign table {{ catalog }} (
                table_schema text, table_name text, column_name text, ordinal_position integer, data_type text, collation_name text
            ) server strata_source options (schema_name 'information_schema', table_name 'columns')
        {% endcall %}
    {% endif %}
    {{ return(strata.failure_to_read(catalog ~ " where table_schema = ''")) }}
{% endmacro %}

{# Tries to read some rows, and leaves the transaction alive if that fails. #}
{% macro failure_to_read(rows) %}
    {% set attempt %}
        do $$
        declare detail text;
        begin
            perform set_config('strata.source_failure', '', true);
            perform from {{ rows }};
        exception when others then
            get stacked diagnostics detail = pg_exception_detail;
            perform set_config('strata.source_failure', sqlerrm || '. ' || detail, true);
        end $$;
        select nullif(current_setting('strata.source_failure', true), '') as failure
    {% endset %}
    {{ return(strata.fetch(attempt)[0].failure) }}
{% endmacro %}

{% macro postgres__source_columns(schemas) %}
    select {{ strata.source_catalog_columns() }}
    from {{ strata.audit('source_columns') if strata.source_address() else 'information_schema.columns' }}
    where table_schema in ({{ schemas }})
{% endmacro %}

{% macro postgres__external_table(table) %}
    {% if not strata.source_address() %}
        {% set rows = strata.column_list(table.columns) ~ ' from ' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name) %}
        {{ return({'kind': 'view', 'create': 'create view ' ~ table.ext ~ ' as select ' ~ rows}) }}
    {% endif %}
    {% set create %}
        create foreign table {{ table.ext }} (
            {%- for name, column in table.columns.items() %}
            {{ strata.quoted(name) }} {{ strata.foreign_type(column) }}{{ ',' if not loop.last }}
            {%- endfor %}
        ) server strata_source options (schema_name {{ strata.literal(table.schema) }}, table_name {{ strata.literal(table.name) }})
    {% endset %}
    {{ return({'kind': 'foreign table', 'create': create}) }}
{% endmacro %}

{# A column keeps its type but not its precision, so that nothing is rounded on the way. One that cannot be
   hashed in its own type is varchar: postgres_fdw sends a cast from varchar to text, and from no other type. #}
{% macro foreign_type(column) %}
    {% if column.collation_name %}{{ return('varchar collate "C"') }}{% endif %}
    {% if column.data_type == 'character' %}{{ return('bpchar') }}{% endif %}
    {{ return(column.data_type if column.data_type in strata.postgres_types() else 'varchar') }}
{% endmacro %}

{# postgres_fdw sends no system column, unless it takes it for an ordinary one. #}
{% macro postgres__source_table(schema, name, columns) %}
    {% set table = 'pg_temp._source_' ~ local_md5(tojson([schema, name, columns])) %}
    {% call statement() %}
        create foreign table if not exists {{ table }} (
            {%- for alias, (column, type) in columns.items() %}
            {%- set type, _, collation = type.partition(' collate ') %}
            {{ strata.quoted(alias) }} {{ type }} options (column_name {{ strata.literal(column) }})
            {{- ' collate ' ~ collation if collation }}{{ ',' if not loop.last }}
            {%- endfor %}
        ) server strata_source options (schema_name {{ strata.literal(schema) }}, table_name {{ strata.literal(name) }})
    {% endcall %}
    {{ return(table) }}
{% endmacro %}

{# postgres_fdw cannot call pg_postmaster_start_time(), and the checkpointer starts with the server. #}
{% macro postgres__source_start_time() %}
    {% set processes = strata.source_catalog('pg_stat_activity', {'backend_type': 'text', 'backend_start': 'timestamptz'}) %}
    {% set checkpointer = processes ~ " where backend_type = 'checkpointer'" %}
    {% if strata.failure_to_read(checkpointer) %}{{ return(none) }}{% endif %}
    {{ return(strata.fetch('select cast(min(backend_start) as text) as started from ' ~ checkpointer)[0].started) }}
{% endmacro %}

{% macro postgres__from_source(sql) %}
    {{ return('(' ~ sql ~ ')') }}
{% endmacro %}

{# With every local way to join and group discouraged, the planner leaves that work to the source. #}
{% macro postgres__run_against_source(sql) %}
    {% set methods = ['sort', 'hashagg', 'hashjoin', 'mergejoin', 'nestloop'] if strata.source_address() and not strata.is_greenplum() else [] %}
    {% call statement() %}
        {% for method in methods %}set local enable_{{ method }} = off; {% endfor %}
        {{ sql }};
        {% for method in methods %}set local enable_{{ method }} to default; {% endfor %}
    {% endcall %}
{% endmacro %}
