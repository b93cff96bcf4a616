{# Gives an empty ODS table the history that a dbt snapshot holds. Run it with `dbt run-operation`. #}
{% macro import_snapshot(snapshot, into, timezone='UTC') %}
    {% set node = strata.find_ods_model(into) %}
    {% set ods, settings = strata.relation_of(node), node.config.meta.versions %}
    {% set stg = strata.relation_of(graph.nodes[node.depends_on.nodes[0]]) %}
    {% set old = strata.find_snapshot(snapshot, ods) %}
    {% if not strata.has_transactions() %}
        {% do strata.refuse(ods, 'an import needs a transaction, which Trino lacks. Keep the snapshot beside this history.') %}
    {% elif not adapter.get_relation(ods.database, ods.schema, ods.identifier) %}
        {% do strata.refuse(ods, 'the table does not exist yet. Create it, empty, with: strata ddl') %}
    {% endif %}

    {% do strata.begin_transaction(ods, []) %}
    {% if strata.fetch('select 1 from ' ~ strata.audit('loads') ~ ' where table_name = ' ~ strata.literal(ods.identifier) ~ ' limit 1') %}
        {% do strata.refuse(ods, 'the table already has a history, and a snapshot must come before it.'
            ~ '\nDrop the table, run `strata ddl`, import, and build: the build applies every load in stg again.') %}
    {% elif '_position' in strata.columns_of_query('select * from ' ~ stg) %}
        {% do strata.refuse(ods, 'this is an API entity, and a snapshot has no payloads. Land them with: strata land --fetched-at') %}
    {% endif %}
    {% set columns = {} %}
    {% for name, type in strata.columns_of_query('select * from ' ~ ods).items() if name not in strata.version_columns() %}
        {% do columns.update({name: type}) %}
    {% endfor %}

    {# From its first load on, strata's own record counts. #}
    {% set first_load = strata.fetch(
        'select min(fetched_at) as first_load from ' ~ strata.audit('landings') ~ ' where table_name = ' ~ strata.literal(stg.identifier)
    )[0].first_load %}
    {% set until = first_load or strata.now_after() %}
    {% set states = strata.scratch('states', strata.snapshot_states(old, ods, columns, settings.key, timezone)) %}
    {% do strata.check_snapshot_keys(states, ods, settings.key) %}
    {% call statement() %}
        insert into {{ ods }} ({{ strata.column_list(columns) }}, content_hash, is_delete, fetched_at, _version, _load_id)
        {{ strata.snapshot_versions(states, columns, settings, until) }}
    {% endcall %}
    {% set counts = strata.record_import(ods, settings.key, states, until) %}
    {% do strata.drop_scratch(states) %}
    {% do strata.analyze_if_grown(ods, none) %}
    {% do adapter.commit() %}
    {% do log(ods.schema ~ '.' ~ ods.identifier ~ ': imported ' ~ counts.versions ~ ' versions of ' ~ counts.inserted ~ ' keys.'
        ~ (' Left out ' ~ counts.too_late ~ ' rows from ' ~ until ~ ' on.' if counts.too_late else ''), info=true) %}
{% endmacro %}

{% macro find_ods_model(name) %}
    {% set models = graph.nodes.values() | selectattr('config.materialized', '==', 'history') | list %}
    {% for node in models if name in [node.name, node.alias, node.schema ~ '.' ~ node.alias] %}{{ return(node) }}{% endfor %}
    {% do exceptions.raise_compiler_error(name ~ ' is not an ODS table. Use one of: ' ~ models | map(attribute='alias') | sort | join(', ')) %}
{% endmacro %}

{% macro find_snapshot(name, ods) %}
    {% set schema, _, identifier = name.partition('.') %}
    {% set relation = adapter.get_relation(ods.database, schema, identifier) if identifier else none %}
    {% if not relation %}
        {% do strata.refuse(ods, 'the warehouse has no table ' ~ name ~ '. Name the snapshot as schema.table.') %}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}

{% macro record_import(ods, key, states, until) %}
    {% set query %}
        select
            count(*) as versions,
            count(case when _version = 1 then 1 end) as inserted,
            count(case when _version > 1 and is_delete = 0 then 1 end) as updated,
            count(case when _version > 1 and is_delete = 1 then 1 end) as deleted,
            max(fetched_at) as newest,
            (select count(*) from {{ states }} where _held_from >= {{ strata.instant(until) }}) as too_late
        from {{ ods }}
    {% endset %}
    {% set counts = strata.fetch(query)[0] %}
    {% if not counts.versions %}
        {% do strata.refuse(ods, 'the snapshot has no row from before ' ~ until ~ ', so there is nothing to import. Build as usual.') %}
    {% endif %}
    {% do strata.record('loads', {
        'load_id': 'snapshot', 'table_name': ods.identifier, 'mode': 'import',
        'fetched': counts.inserted + counts.updated, 'inserted': counts.inserted, 'updated': counts.updated, 'skipped': 0,
        'deleted': counts.deleted, 'load_ts': counts.newest, 'fetched_at': counts.newest, 'applied_at': strata.now_after(),
        'invocation_id': invocation_id, 'key_columns': tojson(key),
    }) %}
    {{ return(counts) }}
{% endmacro %}
