{# Payloads are nearly all of a batch's size, so they stay out of its sorts, joins and scratch tables. #}

{% macro without_payloads(columns) %}
    {{ return(columns | reject('in', ['payload', '_compared']) | list) }}
{% endmacro %}

{# The compared records that make a version, with their payloads again. #}
{% macro with_payloads(ods, scope, compared) %}
    (
        select compared.*, payloads.payload{{ ', payloads._compared' if '_compared' in ods.columns }}
        from {{ compared }} as compared
        inner join (select * from ({{ ods.typed }}
        ) as typed where {{ scope.rows }}) as payloads on compared._position = payloads._position
        where compared._outcome <> 'skipped'
    )
{% endmacro %}

{# True of a record whose key comes again later in its batch. Few batches have one, and the rest need no sort. #}
{% macro is_repeated(ods, scope) %}
    {% set key = strata.column_list(ods.key) %}
    {% set repeats = 'select 1 from (' ~ ods.typed ~ '\n) as typed where ' ~ scope.rows ~ ' group by ' ~ key ~ ' having count(*) > 1 limit 1' %}
    {{ return('_position < max(_position) over (partition by ' ~ key ~ ')' if strata.fetch(repeats) else 'false') }}
{% endmacro %}

{# Records of earlier batches count too, since a delete version copies one. #}
{% macro spare_memory_for_batches(ods, pending) %}
    {% set query %}
        select max(longest_record) as bytes from {{ strata.audit('landings') }} where table_name = {{ strata.literal(ods.stg.identifier) }}
    {% endset %}
    {{ return(strata.spare_memory(pending | map(attribute='landed_rows') | max, strata.fetch(query)[0].bytes)) }}
{% endmacro %}
