{# The rows that the table's last change removed and added, for the models that read it. #}
{% macro change_log(relation) %}
    {{ return(strata.audit(strata.short_name('changes_' ~ relation.schema ~ '_' ~ relation.identifier))) }}
{% endmacro %}

{# Leaves the log empty, with the table's columns. A table that no model reads has none. #}
{% macro reset_change_log(columns) %}
    {% set log = strata.change_log(this) %}
    {% set existing = strata.columns_spelled_as(log, columns) %}
    {% if existing | dictsort(true) == columns | dictsort(true) %}
        {% do strata.empty_table(log) %}
        {{ return('') }}
    {% endif %}
    {% if existing %}
        {% call statement() %}drop table {{ log }}{% endcall %}
        {% do adapter.cache_dropped(log) %}
    {% endif %}
    {% if strata.children_of(model, 'recomputed') %}{% do strata.ensure_table(log, columns) %}{% endif %}
{% endmacro %}
