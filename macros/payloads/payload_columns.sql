{# The stg columns that versions() needs of an API record. #}
{% macro payload_columns() %}
    {{ return(
        'case when lower(is_delete) in (' ~ strata.flag_texts(true) ~ ') then 1 else 0 end as is_delete,\n'
        ~ '        payload, _compared, _position, _load_ts'
    ) }}
{% endmacro %}

{% macro flag_texts(is_deleted) %}
    {{ return("'1', '1.0', 'true'" if is_deleted else "'0', '0.0', 'false'") }}
{% endmacro %}
