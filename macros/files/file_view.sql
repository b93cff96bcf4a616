{# stg: a view on files, which are checked first. #}
{% materialization file_view, adapter='duckdb' %}
    {% do strata.begin_model() %}
    {{ return(strata.commit_view(sql)) }}
{% endmaterialization %}

{% macro commit_view(sql) %}
    {% set inputs = strata.open_inputs(model) %}
    {% do strata.replace_view(this, sql, 'Reads files each time it is queried', inputs.views) %}
    {% do strata.check_list(model) %}
    {{ return(strata.commit_model('view', type='view')) }}
{% endmacro %}

{# For development: nothing is stored, and every query reads the files. #}
{% macro is_files_as_views() %}
    {{ return(strata.is_on('files_as_views')) }}
{% endmacro %}

{# Under --empty and --sample, a model that is missing is created and any other is left alone. #}
{% macro commit_dry_run(sql) %}
    {% set type = strata.stored_as(this).type %}
    {% if not type %}{% do strata.replace_table(this, strata.columns_of_query(sql)) %}{% endif %}
    {{ return(strata.commit_model('nothing loaded', type=type or 'table')) }}
{% endmacro %}
