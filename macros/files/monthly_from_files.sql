{# dds: a table with `year` and `month`. Only the months whose files are new, replaced or gone are read. #}
{% materialization monthly_from_files, adapter='duckdb' %}
    {% do strata.begin_model() %}
    {% if strata.is_dry_run() %}{{ return(strata.commit_dry_run(sql)) }}{% endif %}
    {% if strata.is_files_as_views() %}{{ return(strata.commit_view(sql)) }}{% endif %}

    {% set inputs = strata.open_inputs(model) %}
    {% set columns = strata.columns_of_query(sql) %}
    {% set is_whole = should_full_refresh() or not strata.has_columns(this, columns) or not strata.fetch('from ' ~ this.render() ~ ' limit 1') %}
    {% if is_whole %}{% do strata.replace_table(this, columns) %}{% endif %}

    {# A change to this model, or to a view on the way, changes every month's fingerprint. #}
    {% set definition = local_md5(sql ~ inputs.views) %}
    {% set fingerprints %}
        {{ strata.no_rows({'window_id': 'bigint', 'row_count': 'bigint', 'fingerprint': 'varchar'}) }}
        {%- for id, month in inputs.months.items() if month.rows %}
        union all select {{ id }}, {{ month.rows }}, '{{ local_md5(definition ~ month.files) }}'
        {%- endfor %}
    {% endset %}
    {% set last = strata.fetch(
        'select max(load_ts) as load_ts from ' ~ strata.audit('windows') ~ ' where table_name = ' ~ strata.literal(this.identifier)
    )[0] %}
    {% set changed = strata.record_changed_windows(this, '(' ~ fingerprints ~ ')', strata.now_after(last.load_ts), is_whole) %}
    {% do strata.replace_months(this, '(' ~ sql ~ '\n)', changed) %}

    {% set read, gone = changed | selectattr('row_count') | list | length, changed | rejectattr('row_count') | list | length %}
    {{ return(strata.commit_model('read ' ~ read ~ ' of ' ~ inputs.months | length ~ ' months' ~ (', removed ' ~ gone if gone else ''))) }}
{% endmaterialization %}

{% macro replace_months(relation, rows, changed) %}
    {% set present = changed | selectattr('row_count') | list %}
    {% if changed %}
        {% call statement() %}
            delete from {{ relation.render() }} where {{ strata.in_months(changed) }}
        {% endcall %}
    {% endif %}
    {% if present %}
        {% call statement('main') %}
            insert into {{ relation.render() }}
            select * from {{ rows }} where {{ strata.in_months(present) }}
        {% endcall %}
    {% endif %}
{% endmacro %}

{# A month's window is its number, such as 202502. DuckDB would not take a filter with arithmetic down to the files. #}
{% macro in_months(windows) %}
    {% set matches = [] %}
    {% for id in windows | map(attribute='window_id') %}
        {% do matches.append('(year = ' ~ id // 100 ~ ' and month = ' ~ id % 100 ~ ')') %}
    {% endfor %}
    {{ return(matches | join(' or ')) }}
{% endmacro %}
