{# No two rows share the columns' values, and none of them is null. #}
{% test unique_key(model, columns) %}
select {{ strata.column_list(columns) }}
from {{ strata.whole(model) }}
group by {{ strata.column_list(columns) }}
having count(*) > 1 {%- for name in columns %} or {{ strata.quoted(name) }} is null{% endfor %}
{% endtest %}
