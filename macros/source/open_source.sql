{# The address of the Postgres source, or none for the demo. #}
{% macro source_address() %}
    {% if not env_var('STRATA_SOURCE_HOST', '') %}
        {{ return(none) }}
    {% endif %}
    {{ return({
        'host': env_var('STRATA_SOURCE_HOST'),
        'port': env_var('STRATA_SOURCE_PORT', '') or '5432',
        'dbname': env_var('STRATA_SOURCE_DB', '') or 'postgres',
        'user': env_var('STRATA_SOURCE_USER', '') or 'postgres',
    }) }}
{% endmacro %}

{# Reads the source's catalog once for all selected tables, and keeps each `X_ext` in step with it.
   A run that selects no such table needs no source. #}
{% macro open_source() %}
    {% set tables = {} %}
    {% for id in selected_resources if id in graph.nodes and graph.nodes[id].config.materialized == 'landing' %}
        {% for parent in graph.nodes[id].depends_on.nodes if parent in graph.sources %}
            {% set node = graph.sources[parent] %}
            {% set meta = dict(node.source_meta, **node.config.meta) %}
            {% do tables.update({parent: {
                'ext': strata.relation_of(node),
                'schema': meta.get('source_schema', node.source_name),
                'name': meta.get('source_table', node.name),
                'leave_out': meta.get('leave_out', []),
                'declared': node.columns | list,
                'columns': {},
            } }) %}
        {% endfor %}
    {% endfor %}
    {% if not tables %}{{ return('') }}{% endif %}

    {% set address = strata.source_address() %}
    {% set source = {
        'name': '{host}:{port}/{dbname}'.format(**address) if address else 'the demo',
        'engine': 'postgres' if address else target.type,
        'tables': tables,
        'failure': strata.connect_source(address),
    } %}
    {% do strata.run_state().update({'source': source}) %}
    {% if not source.failure %}
        {% do strata.read_source_catalog(tables.values() | list) %}
        {% do strata.sync_external_tables(tables.values() | list) %}
    {% endif %}
{% endmacro %}

{% macro read_source_catalog(tables) %}
    {% set schemas = [] %}
    {% for schema in tables | map(attribute='schema') | unique(true) %}
        {% do schemas.append(strata.literal(schema)) %}
    {% endfor %}
    {% set found = {} %}
    {% for column in strata.fetch(strata.source_columns(schemas | join(', '))) | sort(attribute='ordinal_position') %}
        {% do found.setdefault((column.table_schema, column.table_name), []).append(column) %}
    {% endfor %}
    {% for table in tables %}
        {% for column in found.get((table.schema, table.name), []) if column.column_name not in table.leave_out %}
            {% do table.columns.update({column.column_name: column}) %}
        {% endfor %}
    {% endfor %}
    {% do strata.read_table_layouts(tables, schemas | join(', ')) %}
{% endmacro %}

{# The comment on each `X_ext` is a checksum of its DDL, so a build runs DDL only when the source changed. #}
{% macro sync_external_tables(tables) %}
    {% for schema, in_schema in tables | groupby('ext.schema', case_sensitive=true) %}
        {% do strata.ensure_schema(strata.as_view(in_schema[0].ext)) %}
        {% set comments = strata.comments_in_schema(strata.as_view(in_schema[0].ext)) %}
        {% for table in in_schema if table.columns %}
            {% set ddl = strata.external_table(table) %}
            {% set comment = 'A view of the source. ' ~ local_md5(ddl.create ~ table.columns) %}
            {% if comments.get(strata.stored_name(table.ext.identifier)) != comment %}
                {% call statement() %}
                    drop {{ ddl.kind }} if exists {{ strata.as_view(table.ext) }};
                    {{ ddl.create }};
                    comment on {{ ddl.kind }} {{ strata.as_view(table.ext) }} is '{{ comment }}'
                {% endcall %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
