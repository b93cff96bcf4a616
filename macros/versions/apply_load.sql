{# Applies one load and returns nothing, or changes nothing and returns the cause and cure of its refusal. #}
{% macro apply_load(ods, landing, set_aside) %}
    {% set scope = strata.load_scope(ods, set_aside + [landing]) %}
    {% if scope.is_idle %}
        {% do strata.record_loads(set_aside + [landing], [], 0) %}
        {{ return(none) }}
    {% endif %}

    {% set refusal = (ods.is_payload and strata.check_batch(ods, scope)) or strata.check_casts(ods, scope) or strata.check_keys(ods, scope) %}
    {% if refusal %}{{ return(refusal) }}{% endif %}

    {# A first load has nothing to be compared with, and is too large to copy on the way. #}
    {% if not strata.fetch('select 1 from ' ~ this.render() ~ ' limit 1') %}
        {% set compared = '(' ~ strata.compare_with_nothing(ods, scope) ~ ')' %}
        {% set counts = strata.count_outcomes(compared, scope) %}
        {% do strata.insert_versions(ods, scope, compared) %}
        {% do strata.record_loads(set_aside + [landing], counts, 0) %}
        {{ return(none) }}
    {% endif %}

    {# Each step is a table, because Postgres picks a quadratic join when it has to guess a step's size. #}
    {% set columns = strata.without_payloads(ods.columns) if ods.is_payload else ods.columns %}
    {% set landed = strata.scratch('landed', strata.hashed_rows(ods, scope, columns)) %}
    {% set known = strata.scratch('known', strata.known_versions(ods, landed, columns if ods.is_payload else ods.key)) %}
    {% set compared = strata.scratch('compared', strata.compare_with_latest(ods, landed, known)) %}
    {% set missing = strata.scratch('missing', strata.missing_rows(ods, scope, compared)) %}
    {% set counts = strata.count_outcomes(compared, scope) %}
    {% set deleted = strata.fetch('select count(*) as deleted from ' ~ missing)[0].deleted %}
    {% set refusal = strata.check_keys_in_other_windows(ods, scope, compared) or strata.check_mass_delete(ods, scope, counts, deleted) %}
    {% if not refusal %}
        {% do strata.insert_versions(ods, scope, strata.with_payloads(ods, scope, compared) if ods.is_payload else compared, deleted and missing) %}
        {% if counts | sum(attribute='moved') %}{% do strata.record_moves(landing, compared) %}{% endif %}
        {% do strata.record_loads(set_aside + [landing], counts, deleted) %}
    {% endif %}
    {% do strata.drop_scratch([landed, known, compared, missing]) %}
    {{ return(refusal) }}
{% endmacro %}

{# One statement, so that a reader sees all of a load or none, even where there are no transactions. #}
{% macro insert_versions(ods, scope, compared, missing=none) %}
    {% set landing = scope.landings[-1] %}
    {% set retired = ods.stored_columns | reject('in', ods.columns) | list %}
    {% set columns = ods.columns | list + retired %}
    {% set versions %}
        select
            {{ strata.column_list(ods.columns) }}, {% for name in retired %}cast(null as {{ ods.stored_columns[name] }}), {% endfor -%}
            content_hash, is_delete, _version, _window,
            {%- for field, write_value in [('fetched_at', strata.instant), ('load_id', strata.literal)] %}
            case _load_ts
                {%- for landing in scope.landings %}
                when {{ strata.instant(landing.load_ts) }} then {{ write_value(landing[field]) }}
                {%- endfor %}
            end{{ ',' if loop.first }}
            {%- endfor %}
        from {{ compared }} as compared
        where _outcome <> 'skipped'
        {%- if missing %}

        union all

        -- A delete version is a copy of the key's latest version.
        select
            {{ strata.column_list(columns) }}, {{ strata.content_hash(ods, ods.stored_columns, '1') }}, 1, _version + 1, _window,
            {{ strata.instant(landing.fetched_at) }}, {{ strata.literal(landing.load_id) }}
        from {{ missing }}
        {%- endif %}
    {% endset %}
    {% set insert = strata.insert_statement(this, columns + ['content_hash', 'is_delete', '_version', '_window', 'fetched_at', '_load_id'], versions) %}
    {% do write(insert) %}
    {% call statement() %}{{ insert }}{% endcall %}
    {% do strata.analyze_if_grown(this, scope.landings | sum(attribute='landed_rows')) %}
{% endmacro %}
