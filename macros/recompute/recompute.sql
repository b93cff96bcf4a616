{# A dds or dm model is written as its own rebuild. These three macros leave comments in that query, which
   the `recomputed` materialization fills in when it has only a part of the table to recompute. #}

{# The rows of an input that changed since this model was built, as they were and as they are.
   In a rebuild, that is all of them. #}
{% macro changes(relation) %}
    {{ return('/* changes of */ ' ~ relation) }}
{% endmacro %}

{# True of a row whose `expression` is among the values in the model's CTE `touched`. #}
{% macro is_touched(expression) %}
    {{ return('true /* touched: ' ~ expression ~ ' */') }}
{% endmacro %}

{# Ends the model. With no `by`, the table is small, and is recomputed whole when an input changes.
   Greenplum keeps a copy of a small table on each segment. #}
{% macro recompute(result, by=none, lookups=[], is_small=false) %}
    {% do config(materialized='recomputed', meta={'recompute_by': by, 'lookups': lookups, 'is_small': is_small or not by}) %}
    {{ return('/* result */ select * from ' ~ result) }}
{% endmacro %}
