{# The snapshot's rows in the ODS table's types, each with the time for which it held. #}
{% macro snapshot_states(snapshot, ods, columns, key, timezone) %}
    {% set found = strata.columns_of_query('select * from ' ~ snapshot) %}
    {% for name in key + ['dbt_valid_from', 'dbt_valid_to'] if name not in found %}
        {% do strata.refuse(ods, 'the snapshot has no column ' ~ name ~ '. Import a view on it that has one.') %}
    {% endfor %}
    {% for name, type in columns.items() %}
        {% if name not in found %}
            {% do log('The snapshot has no column ' ~ name ~ ', so its versions hold null there.', info=true) %}
        {% elif type not in [found[name], strata.type_text()] and not type.startswith('json') %}
            {% set column = strata.quoted(name) %}
            {% set there_and_back = 'cast(cast(' ~ column ~ ' as ' ~ type ~ ') as ' ~ found[name] ~ ')' %}
            {% if strata.fetch('select 1 from ' ~ snapshot ~ ' where ' ~ there_and_back ~ ' <> ' ~ column ~ ' limit 1') %}
                {% do strata.refuse(ods, 'the snapshot has a value in ' ~ name ~ ' that ' ~ type ~ ' would alter.'
                    ~ '\nWiden the type in the ODS model and run `strata ddl`, or import a view that casts the column.') %}
            {% endif %}
        {% endif %}
    {% endfor %}
    select
        {%- for name, type in columns.items() %}
        cast({{ strata.quoted(name) if name in found else 'null' }} as {{ type }}) as {{ strata.quoted(name) }},
        {%- endfor %}
        {%- for bound in ['from', 'to'] %}
        {%- set name = 'dbt_valid_' ~ bound %}
        {{ name if found[name].endswith('with time zone')
            else 'timezone(' ~ strata.literal(timezone) ~ ', cast(' ~ name ~ ' as timestamp))' }} as _held_{{ bound }},
        {%- endfor %}
        {{ "case when lower(cast(dbt_is_deleted as text)) = 'true' then 1 else 0 end" if 'dbt_is_deleted' in found else '0' }} as is_delete
    from {{ snapshot }}
{% endmacro %}

{% macro check_snapshot_keys(states, ods, key) %}
    {% set query %}
        select count(*) as offenders from (
            select 1 as one from {{ states }}
            group by {{ strata.column_list(key) }}, _held_from
            having count(*) > 1 or _held_from is null {%- for name in key %} or {{ strata.quoted(name) }} is null{% endfor %}
        ) as repeated
    {% endset %}
    {% set offenders = strata.fetch(query)[0].offenders %}
    {% if offenders %}
        {% do strata.refuse(ods, 'in ' ~ offenders ~ ' places the snapshot\'s (' ~ key | join(', ') ~ ', dbt_valid_from) is repeated or null, '
            ~ 'so the order of its rows is unknown.\nImport a view on it that gives each row of a key a time of its own.') %}
    {% endif %}
{% endmacro %}

{% macro snapshot_versions(states, columns, settings, until) %}
    {% set names = strata.column_list(columns) %}
    {% set in_order = 'over (partition by ' ~ strata.column_list(settings.key) ~ ' order by fetched_at)' %}
    with followed as (
        select *, lead(_held_from) over (partition by {{ strata.column_list(settings.key) }} order by _held_from) as _next_from from {{ states }}
    ),

    changes as (
        select {{ names }}, is_delete, _held_from as fetched_at from followed
        union all
        -- A row that was closed with none to follow it was deleted.
        select {{ names }}, 1, _held_to from followed
        where is_delete = 0 and _held_to > _held_from and coalesce(_held_to < _next_from, true)
    ),

    hashed as (
        select *, {{ strata.content_hash(settings, columns, 'is_delete') }} as content_hash
        from changes
        where fetched_at < {{ strata.instant(until) }}
    ),

    compared as (
        select *, lag(content_hash) {{ in_order }} as _hash_before from hashed
    )

    select {{ names }}, content_hash, is_delete, fetched_at, row_number() {{ in_order }}, 'snapshot'
    from compared
    {{ 'where content_hash is distinct from _hash_before' if settings.skip_unchanged }}
{% endmacro %}
