{# A live ODS row has its parent. It only warns: tables are read one after another, so a child can arrive a build early. #}
{% test has_parent(model, column, parent, parent_column) %}
{{- config(severity='warn') -}}
{%- set key = strata.ods_node(model).config.meta.versions.key if execute else [] -%}
select children.{{ strata.quoted(column) }}
from (
    select * from ({{ strata.latest_versions(model, key) }}) as latest
    where is_delete = 0 and {{ strata.tested_versions(model) }}
) as children
where not exists (
    select 1 from {{ strata.whole(parent) }} as parents
    where parents.{{ strata.quoted(parent_column) }} = children.{{ strata.quoted(column) }}
)
{% endtest %}
