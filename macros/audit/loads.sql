{% macro count_outcomes(compared, scope) %}
    {% set query %}
        select
            _load_ts as load_ts,
            count(*) as fetched,
            {%- for outcome in ['inserted', 'updated', 'skipped'] %}
            count(case when _outcome = '{{ outcome }}' then 1 end) as {{ outcome }},
            {%- endfor %}
            count(case when is_delete = 0 then 1 end) as arrived_live,
            count(case when _outcome = 'skipped' and _window is distinct from _latest_window then 1 end) as moved
        from {{ compared }} as compared
        group by _load_ts
    {% endset %}
    {% set counts = strata.fetch(query) %}
    {% set landing = scope.landings[-1] %}
    {% set found = counts | selectattr('load_ts', '==', landing.load_ts) | sum(attribute='fetched') %}
    {% if found != landing.landed_rows %}
        {% do strata.refuse(this, 'load ' ~ landing.load_id ~ ' landed ' ~ landing.landed_rows ~ ' rows, but the model gives ' ~ found
            ~ '.\nAn ODS model must keep every row: filter in the stg model. If rows were removed from stg, restore them from a backup.') %}
    {% endif %}
    {{ return(counts) }}
{% endmacro %}

{# One audit.loads row for the load, and one for each load set aside before it. #}
{% macro record_loads(landings, counts, deleted) %}
    {% set rows = [] %}
    {% for landing in landings %}
        {% set own = counts | selectattr('load_ts', '==', landing.load_ts) | list %}
        {% set overruled = landing.landed_rows - own | sum(attribute='fetched') %}
        {% do rows.append({
            'load_id': landing.load_id,
            'table_name': this.identifier,
            'mode': landing.mode,
            'windows': landing.windows,
            'fetched': landing.landed_rows,
            'inserted': own | sum(attribute='inserted'),
            'updated': own | sum(attribute='updated'),
            'skipped': own | sum(attribute='skipped') + overruled,
            'deleted': deleted if loop.last else 0,
            'load_ts': landing.load_ts,
            'fetched_at': landing.fetched_at,
            'applied_at': strata.now_after(),
            'invocation_id': invocation_id,
            'note': landing.get('note'),
            'key_columns': tojson(model.config.meta.versions.key),
        }) %}
    {% endfor %}
    {% do strata.record('loads', rows) %}
{% endmacro %}

{# As SQL, the `fetched_at` of the newest load that was applied. #}
{% macro last_applied() %}
    {% set query %}
        select max(fetched_at) as newest from {{ strata.audit('loads') }} where table_name = {{ strata.literal(this.identifier) }} and note is null
    {% endset %}
    {{ return(strata.instant(strata.fetch(query)[0].newest or '-infinity')) }}
{% endmacro %}
