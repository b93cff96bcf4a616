{# stg: asks the source for a fingerprint of each window, and lands the windows that differ. #}
{% materialization landing, default %}
    {% set sql = strata.unsampled(sql) %}
    {% do strata.begin_model() %}
    {% set tables = strata.source_tables() %}
    {% set last = strata.last_landing(this) %}
    {% do strata.check_source(tables, sql, last) %}
    {% set query = strata.source_query(sql) %}
    {% do strata.check_for_lost_columns(query.columns, last) %}
    {% do strata.warn_of_new_columns(tables[0], sql, query.columns) %}

    {% set text, instant = strata.type_text(), strata.type_timestamptz() %}
    {% set columns = dict.fromkeys(query.columns, text) %}
    {% do columns.update({'event_ts': instant, '_load_ts': instant, '_load_id': text, '_window': 'bigint'}) %}
    {% do strata.ensure_table(this, columns, not_null=['_load_ts', '_load_id'], distinct_text=query.columns | list) %}

    {% if strata.is_dry_run() and strata.is_greenplum() %}{% do strata.pxf_read_table(query) %}{% endif %}
    {% set message = 'nothing loaded' if strata.is_dry_run() else strata.land_changed_windows(query, tables[0], last) %}
    {{ return(strata.commit_model(message, strata.lookup_indexes(['_load_ts']))) }}
{% endmaterialization %}
