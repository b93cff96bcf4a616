{# The columns that strata adds to each version. #}
{% macro version_columns() %}
    {% set text = strata.type_text() %}
    {{ return({
        'content_hash': text, 'is_delete': strata.type_smallint(), 'fetched_at': strata.type_timestamptz(),
        '_load_id': text, '_version': 'integer', '_window': 'bigint',
    }) }}
{% endmacro %}

{# Gives the ODS table the model's columns, and returns all that the other macros need to know of it. #}
{% macro ensure_ods_table(sql) %}
    {% set settings = model.config.meta.versions %}
    {% set parents = [] %}
    {% for id in model.depends_on.nodes if id in graph.nodes %}{% do parents.append(graph.nodes[id]) %}{% endfor %}
    {% if parents | length != 1 %}
        {% do strata.refuse(this, 'an ODS model reads exactly one stg model. Leave joins to the layers above it.') %}
    {% endif %}

    {% set typed = strata.in_dialect(sql) %}
    {% set columns = strata.columns_of_query(typed) %}
    {% set is_payload = '_position' in columns %}
    {% if '_load_ts' not in columns %}
        {% do strata.refuse(this, 'the model does not say which load a row came in. Select strata.load_columns() in it.') %}
    {% endif %}
    {% for name in ['_load_ts', '_window'] + (['_position', 'is_delete'] if is_payload else []) %}
        {% do columns.pop(name, none) %}
    {% endfor %}
    {% set own_columns = strata.version_columns() %}
    {% for name in columns if name | lower in own_columns %}
        {% do strata.refuse(this, name ~ ' is the name of one of strata\'s own columns. Select it under another name.') %}
    {% endfor %}
    {% set named = settings.key + [settings.snapshot_time_column] + ([] if is_payload else settings.ignore_columns) %}
    {% for name in named if name and name not in columns %}
        {% do strata.refuse(this, 'versions() names the column ' ~ name ~ '. Select it, or name one of: ' ~ columns | join(', ')) %}
    {% endfor %}

    {% set existing = strata.columns_spelled_as(this, columns) %}
    {# Before the table is made: with no transaction, a build killed in between would leave it empty for good. #}
    {% if not existing %}
        {% do strata.check_replayable(strata.relation_of(parents[0])) %}
        {% do strata.forget_applied_loads() %}
    {% endif %}
    {% do strata.ensure_table(
        this, dict(columns, **own_columns),
        not_null=['content_hash', 'is_delete', 'fetched_at'],
        distinct_text=['content_hash'] + (['payload', '_compared'] if is_payload else []),
        existing=existing
    ) %}
    {% for name, type in columns.items() if existing.get(name, type) != type %}
        {% do strata.retype_history(name, existing[name], type) %}
    {% endfor %}
    {% if existing %}{% do strata.check_rekeyed_history(settings.key) %}{% endif %}

    {% set stored = {} %}
    {% for name, type in dict(existing, **columns).items() if name not in own_columns %}
        {% do stored.update({name: type}) %}
    {% endfor %}
    {{ return(dict(settings,
        stg=strata.relation_of(parents[0]), written=sql, typed=typed, columns=columns, stored_columns=stored, is_payload=is_payload
    )) }}
{% endmacro %}
