{# Each version with the time for which it held. A delete is no row of its own: it ends the version before it. #}
{% macro valid_versions(ods, valid_from='valid_from', valid_to='valid_to') %}
    {% if not execute %}{{ return('select * from ' ~ ods) }}{% endif %}
    {% set rows %}
        select
            versions.*,
            versions.fetched_at as {{ strata.quoted(valid_from) }},
            later.fetched_at as {{ strata.quoted(valid_to) }}
        {{ strata.versions_and_successors(ods) }}
    {% endset %}
    {{ return(strata.complete_since(rows, ods, strata.instant('-infinity'))) }}
{% endmacro %}

{% macro versions_and_successors(ods) -%}
        from {{ ods.render() }} as versions
        left join {{ ods.render() }} as later
            on
                later._version > 1
                and later._version = versions._version + 1
                and {{ strata.same_key(strata.ods_node(ods).config.meta.versions.key, 'later', 'versions') }}
        where versions.is_delete = 0
{%- endmacro %}
