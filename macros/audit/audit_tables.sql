{% macro audit(name) %}
    {{ return(api.Relation.create(target.database, generate_schema_name('audit', model) | trim, name)) }}
{% endmacro %}

{# A change log has its model's columns, and is stored like its model. #}
{% macro is_audit_table(relation) %}
    {{ return(relation.schema == strata.audit('loads').schema and not relation.identifier.startswith('changes_')) }}
{% endmacro %}

{# models/audit/_audit.yml describes each table and column. #}
{% macro create_audit_tables() %}
    {% set text, instant = strata.type_text(), strata.type_timestamptz() %}
    {% set tables = {
        'landings': {
            'load_id': text, 'table_name': text, 'load_ts': instant, 'fetched_at': instant, 'mode': text,
            'scope': text, 'window_start': instant, 'window_end': instant, 'windows': 'bigint',
            'source_rows': 'bigint', 'landed_rows': 'bigint', 'watermark': instant,
            'source': text, 'column_types': text, 'definition': text, 'is_archived': 'boolean',
            'allows_mass_delete': 'boolean', 'longest_record': 'bigint',
        },
        'windows': {
            'table_name': text, 'load_ts': instant, 'window_id': 'bigint', 'row_count': 'bigint', 'fingerprint': text,
        },
        'writes': {
            'table_name': text, 'basis': text, 'window_id': 'bigint', 'row_count': 'bigint', 'stamps': text, 'fingerprint': text,
        },
        'loads': {
            'load_id': text, 'table_name': text, 'mode': text, 'windows': 'bigint', 'fetched': 'bigint',
            'inserted': 'bigint', 'updated': 'bigint', 'skipped': 'bigint', 'deleted': 'bigint',
            'load_ts': instant, 'fetched_at': instant, 'applied_at': instant, 'invocation_id': text, 'note': text,
            'removed': 'bigint', 'key_columns': text,
        },
        'moves': {
            'table_name': text, 'load_ts': instant, 'content_hash': text, 'fetched_at': instant,
            'first_window_id': 'bigint', 'window_id': 'bigint',
        },
        'builds': {
            'table_name': text, 'build_no': 'bigint', 'built_at': instant, 'load_id': text, 'mode': text,
            'recomputed': 'bigint', 'changed_no': 'bigint', 'has_changes': 'boolean', 'inputs': text, 'definition': text,
        },
        'archives': {
            'table_name': text, 'file': text, 'row_count': 'bigint', 'horizon': instant, 'written_at': instant,
            'is_live': 'boolean',
        },
        'removals': {
            'command': text, 'table_name': text, 'done_at': instant, 'archived_before': instant,
            'stg_rows': 'bigint', 'versions': 'bigint', 'archived_rows': 'bigint', 'rebuilt_tables': 'bigint',
        },
    } %}
    {% set existing = strata.comments_in_schema(strata.audit('loads')) %}
    {# Tests write nothing, and their role may be unable to. #}
    {% for name, columns in tables.items() if name not in existing and not (existing and flags.WHICH == 'test') %}
        {% if loop.first %}{% do strata.ensure_schema(strata.audit(name)) %}{% endif %}
        {% do strata.ensure_table(strata.audit(name), columns) %}
        {% set order = ['load_ts', 'build_no', 'window_id'] | select('in', columns) | first %}
        {% if order %}{% do strata.index_audit_table(strata.audit(name), order) %}{% endif %}
    {% endfor %}
{% endmacro %}

{# One row, or a list of rows in one statement. #}
{% macro record(table, rows) %}
    {% set rows = [rows] if rows is mapping else rows %}
    {% set values %}
        values {% for row in rows %}(
            {%- for value in row.values() %}
            {{ strata.instant(value) if value.tzinfo else strata.literal(value) }}{{ ',' if not loop.last }}
            {%- endfor %}
        ){{ ', ' if not loop.last }}{% endfor %}
    {% endset %}
    {% do strata.insert_rows(strata.audit(table), rows[0], values) %}
{% endmacro %}
