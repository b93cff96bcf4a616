{# `rows`, unless the query `problems` gives a `message`: then reading them fails with it, whatever filters them. #}
{% macro failing_on(rows, problems) -%}
{%- if target.type == 'postgres' -%}
select * from ({{ rows }}) as checked
-- Plain SQL cannot raise an error, but a failed cast shows its text.
where (select cast(coalesce(max(message), 'true') as boolean) from ({{ problems }}) as problems)
{%- elif target.type == 'trino' -%}
select * from ({{ rows }}) as checked
where (select if(max(message) is null, true, fail(max(message))) from ({{ problems }}) as problems)
{%- else -%}
-- DuckDB skips the whole query if a column's statistics rule out a later filter. The `case` hides them.
select case when problem.message is null then columns(checked.*) else error(problem.message) end
from ({{ rows }}) as checked
cross join (select max(message) as message from ({{ problems }}) as problems) as problem
-- This fails even when there are no rows, or no column is read.
offset (select count(*) from (select distinct message from ({{ problems }}) as problems) as problems where error(message))
{%- endif -%}
{%- endmacro %}
