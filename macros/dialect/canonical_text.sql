{# A typed value as the same text on every engine, in any time zone, with its quotes doubled. #}
{% macro canonical_text(column, type) %}
    {% set is_postgres = target.type == 'postgres' %}
    {% set text = 'cast(' ~ column ~ ' as text)' %}
    {% if type.startswith(('timestamp', 'date')) and not type.endswith(('range', '[]')) %}
        {% set microseconds = 'cast(extract(epoch from ' ~ column ~ ') * 1000000 as numeric(30, 0))' if is_postgres
            else 'epoch_us(' ~ column ~ ')' %}
        {% set number = column ~ " - date '1970-01-01'" if type == 'date' else microseconds %}
        {{ return('case when isfinite(' ~ column ~ ') then cast(' ~ number ~ ' as text) else ' ~ text ~ ' end') }}
    {% elif modules.re.fullmatch('(numeric|decimal)\\(\\d+,[1-9]\\d*\\)', type) %}
        {# Without trailing zeros, so that a wider scale changes no hash. DuckDB alone writes `.5`. #}
        {% if is_postgres %}{{ return('cast(trim_scale(' ~ column ~ ') as text)') }}{% endif %}
        {% set precision, scale = modules.re.findall('\\d+', type) %}
        {% set text = "replace(" ~ text ~ ", '.', '0.')" if precision == scale else text %}
        {{ return('rtrim(rtrim(' ~ text ~ ", '0'), '.')") }}
    {% elif type in ['real', 'float', 'double', 'double precision'] %}
        {# The engines print floats differently, but agree on their bits. #}
        {% set double = 'cast(' ~ column ~ ' as double precision)' %}
        {% set bits = "cast('x' || encode(float8send(" ~ double ~ "), 'hex') as bit(64))" if is_postgres else 'cast(' ~ double ~ ' as bit)' %}
        {{ return('case when ' ~ double ~ " = 'NaN' then 'NaN' else cast(cast(" ~ bits ~ ' as bigint) as text) end') }}
    {% elif type in ['bytea', 'blob'] %}
        {{ return('encode(' ~ column ~ ", 'hex')" if is_postgres else 'lower(hex(' ~ column ~ '))') }}
    {% elif type in ['smallint', 'integer', 'bigint', 'boolean', 'uuid'] %}
        {{ return(text) }}
    {% endif %}
    {{ return('replace(' ~ text ~ ", '\"', '\"\"')") }}
{% endmacro %}
