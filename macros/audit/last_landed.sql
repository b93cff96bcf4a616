{# A source is as fresh as the last time that it was read. Its newest row says nothing of edits and deletes. #}
{% macro last_landed(table=none) %}
    {% set name = table or this.identifier.removesuffix('_ext') %}
    {{ return('select max(load_ts) from ' ~ strata.audit('landings') ~ ' where table_name = ' ~ strata.literal(name)) }}
{% endmacro %}
