{# A version is the latest if no version follows it. Few rows have a second version, so this join is
   far cheaper than ranking them all. #}
{% macro latest_versions(relation, key) -%}
select versions.*
{{ strata.beside_successors(relation, key) }}
where later._version is null
{%- endmacro %}

{% macro beside_successors(relation, key) -%}
from {{ strata.whole(relation) }} as versions
left join {{ strata.whole(relation) }} as later
    on
        later._version > 1
        and later._version = versions._version + 1
        and {{ strata.same_key(key, 'later', 'versions') }}
{%- endmacro %}

{% macro ods_node(relation) %}
    {% for id in model.depends_on.nodes if id in graph.nodes %}
        {% set node = graph.nodes[id] %}
        {% if node.config.materialized == 'history' and (node.schema, node.alias) == (relation.schema, relation.identifier) %}
            {{ return(node) }}
        {% endif %}
    {% endfor %}
    {% do exceptions.raise_compiler_error(model.name ~ ': ' ~ relation.identifier ~ ' is not an ODS model. Pass the ref() of one that ends with versions().') %}
{% endmacro %}

{# The whole of an `X_current` model. The latest version is chosen first, and only then are deletes dropped. #}
{% macro current_rows(ods) %}
    {% do config(materialized='history_view') %}
    {% if not execute %}{{ return('select * from ' ~ ods) }}{% endif %}
    {% set versions = strata.beside_successors(ods, strata.ods_node(ods).config.meta.versions.key) %}
    {{ return('select versions.*\n' ~ versions ~ '\nwhere ' ~ strata.as_one_filter('later._version is null and versions.is_delete = 0')) }}
{% endmacro %}
