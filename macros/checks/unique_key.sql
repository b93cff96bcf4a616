{# No two rows share the columns' values, and none of them is null. #}
{% test unique_key(model, columns, changes_of=none) %}
select {{ strata.column_list(columns) }}
from {{ strata.whole(model) }}
where {{ strata.tested_rows(strata.quoted(columns[0]), changes_of or model) }}
group by {{ strata.column_list(columns) }}
having count(*) > 1 {%- for name in columns %} or {{ strata.quoted(name) }} is null{% endfor %}
{% endtest %}
