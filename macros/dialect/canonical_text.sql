{# A typed value as the same text on every engine, in any time zone, with its quotes doubled. #}
{% macro canonical_text(column, type) %}
    {# An expression may have fewer digits than Iceberg stores it with. #}
    {% set column = 'cast(' ~ column ~ ' as ' ~ type ~ ')' if target.type == 'trino' and type.startswith('time') else column %}
    {% set as_text = ' as ' ~ strata.type_text() ~ ')' %}
    {% set text = 'cast(' ~ column ~ as_text %}
    {% if type.startswith(('timestamp', 'date')) and not type.endswith(('range', '[]')) %}
        {% set number = {
            'duckdb': column ~ " - date '1970-01-01'" if type == 'date' else 'epoch_us(' ~ column ~ ')',
            'postgres': column ~ " - date '1970-01-01'" if type == 'date' else strata.postgres_microseconds(column),
            'trino': "date_diff('day', date '1970-01-01', " ~ column ~ ')' if type == 'date' else strata.trino_microseconds(column),
        }[target.type] %}
        {% set infinity = 'case sign(year(' ~ column ~ ")) when 1 then 'infinity' when -1 then '-infinity' end" if target.type == 'trino' else text %}
        {{ return('case when ' ~ strata.is_finite(column) ~ ' then cast(' ~ number ~ as_text ~ ' else ' ~ infinity ~ ' end') }}
    {% elif modules.re.fullmatch('(numeric|decimal)\\(\\d+,[1-9]\\d*\\)|time\\(6\\)', type) and (target.type != 'postgres' or strata.is_greenplum()) %}
        {# Without trailing zeros, so that a wider scale changes no hash. DuckDB alone writes `.5`, and its rtrim() is slow. #}
        {% set sizes = modules.re.findall('\\d+', type) %}
        {% set text = "replace(" ~ text ~ ", '.', '0.')" if sizes[0] == sizes[1] and target.type == 'duckdb' else text %}
        {% set trimmed = 'case when suffix(' ~ text ~ ", '0') then regexp_replace(" ~ text ~ ", '[.]?0*$', '') else " ~ text ~ ' end' %}
        {{ return(trimmed if target.type == 'duckdb' else 'rtrim(rtrim(' ~ text ~ ", '0'), '.')") }}
    {% elif modules.re.fullmatch('numeric\\(\\d+,[1-9]\\d*\\)', type) %}
        {{ return('cast(trim_scale(' ~ column ~ ') as text)') }}
    {% elif type in ['real', 'float', 'double', 'double precision'] %}
        {# The engines print floats differently, but agree on their bits. #}
        {% set double = 'cast(' ~ column ~ ' as double precision)' %}
        {% set bits = {
            'duckdb': 'cast(' ~ double ~ ' as bit)',
            'postgres': "cast('x' || encode(float8send(" ~ double ~ "), 'hex') as bit(64))",
            'trino': 'from_big_endian_64(to_ieee754_64(' ~ double ~ '))',
        }[target.type] %}
        {% set is_nan = 'is_nan(' ~ double ~ ')' if target.type == 'trino' else double ~ " = 'NaN'" %}
        {{ return('case when ' ~ is_nan ~ " then 'NaN' else cast(cast(" ~ bits ~ ' as bigint)' ~ as_text ~ ' end') }}
    {% elif type in ['bytea', 'blob', 'varbinary'] %}
        {{ return('encode(' ~ column ~ ", 'hex')" if target.type == 'postgres' else 'lower(to_hex(' ~ column ~ '))') }}
    {% elif type in ['smallint', 'integer', 'bigint', 'boolean', 'uuid'] %}
        {{ return(text) }}
    {% endif %}
    {% set doubled = 'replace(' ~ text ~ ", '\"', '\"\"')" %}
    {# DuckDB looks for a quote eight times as fast as it replaces none. #}
    {% if target.type != 'duckdb' or type != 'varchar' %}{{ return(doubled) }}{% endif %}
    {{ return('case when contains(' ~ column ~ ", '\"') then " ~ doubled ~ ' else ' ~ column ~ ' end') }}
{% endmacro %}

{# Greenplum's extract() gives a float, which holds the seconds or their fraction, but not both. #}
{% macro postgres_microseconds(time) %}
    {% if not strata.is_greenplum() %}{{ return('cast(extract(epoch from ' ~ time ~ ') * 1000000 as numeric(30, 0))') }}{% endif %}
    {{ return(
        "cast(extract(epoch from date_trunc('second', " ~ time ~ ')) as numeric(30, 0)) * 1000000'
        ~ ' + mod(cast(extract(microseconds from ' ~ time ~ ') as bigint), 1000000)'
    ) }}
{% endmacro %}
