{# Each version with the time for which it held. A delete is no row of its own: it ends the version before it. #}
{% macro valid_versions(ods, valid_from='valid_from', valid_to='valid_to') %}
    {% if not execute %}{{ return('select * from ' ~ ods) }}{% endif %}
    {# The table's columns come last, because a view on Postgres can gain one only at its end. #}
    {% set rows %}
        select
            versions.fetched_at as {{ strata.quoted(valid_from) }},
            later.fetched_at as {{ strata.quoted(valid_to) }},
            versions.*
        {{ strata.versions_and_successors(ods) }}
    {% endset %}
    {{ return(strata.complete_since(rows, ods, strata.instant('-infinity'))) }}
{% endmacro %}

{% macro versions_and_successors(ods) -%}
        {{ strata.beside_successors(ods, strata.ods_node(ods).config.meta.versions.key) }}
        where versions.is_delete = 0
{%- endmacro %}
