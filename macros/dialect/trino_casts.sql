{# Models spell their types as DuckDB and Postgres do. For Trino, each cast is respelled when the model is run. #}
{% macro in_dialect(sql) %}
    {% if target.type != 'trino' %}{{ return(sql) }}{% endif %}
    {% set column = '(?:\\w+\\.)?(?:"(?:[^"]|"")+"|\\w+)' %}
    {% set type = strata.type_pattern() %}
    {% set pieces = modules.re.split(
        "(?i)('[^']*'|--.*|/[*](?! touched: )[\\s\\S]*?[*]/)|\\bcast\\(\\s*(%s)\\s+as\\s+%s\\s*\\)|(%s)::%s|(\"[^\"]*\")|\\bas\\s+%s(?=\\s*\\))" % (column, type, column, type, type), sql
    ) %}
    {% set respelled = [] %}
    {% for plain, text, cast, cast_type, short, short_type, name, last_type in pieces | batch(8, fill_with='') %}
        {% do respelled.append(plain ~ (
            strata.trino_cast(cast or short, cast_type or short_type) if cast or short
            else 'as ' ~ strata.trino_type(last_type) if last_type
            else text or name or ''
        )) %}
    {% endfor %}
    {{ return(respelled | join) }}
{% endmacro %}

{# Iceberg keeps times to the microsecond, and Trino would round them to three digits. #}
{% macro trino_type(type) %}
    {{ return({
        'text': 'varchar', 'smallint': 'integer', 'integer': 'integer', 'bigint': 'bigint', 'boolean': 'boolean',
        'real': 'real', 'double precision': 'double', 'bytea': 'varbinary', 'varchar': 'varchar',
        'numeric': 'decimal' ~ (modules.re.sub('^[^(]*', '', type) or '(%d, %d)' | format(*strata.plain_numeric_size())),
        'time without time zone': 'time(6)', 'timestamp without time zone': 'timestamp(6)',
        'timestamp with time zone': 'timestamp(6) with time zone',
    }.get(strata.standard_type_name(type | lower), type)) }}
{% endmacro %}

{# Trino reads no `T` in a time, and has no infinity. #}
{% macro trino_cast(value, type) %}
    {% set type = strata.trino_type(type) %}
    {% if not type.lower().startswith(('date', 'timestamp')) %}{{ return('cast(' ~ value ~ ' as ' ~ type ~ ')') }}{% endif %}
    {% set text = 'cast(' ~ value ~ ' as varchar)' %}
    {% set readable = "regexp_replace(replace(" ~ text ~ ", 'infinity', '" ~ strata.year_of_infinity() ~ "-01-01'), '(?<=[0-9])T', ' ')" %}
    {{ return('if(typeof(' ~ value ~ ") like 'varchar%', cast(" ~ readable ~ ' as ' ~ type ~ '), cast(' ~ value ~ ' as ' ~ type ~ '))') }}
{% endmacro %}

{# `infinity` is stored as the start of this year, which is near the last that Trino can hold. #}
{% macro year_of_infinity() %}
    {{ return(60000) }}
{% endmacro %}

{% macro trino_microseconds(time) %}
    {{ return(
        "(date_diff('second', timestamp '1970-01-01 00:00:00', date_trunc('second', " ~ time ~ ')) * 1000000'
        ~ ' + cast(regexp_extract(cast(' ~ time ~ " as varchar), '[.]([0-9]{6})', 1) as bigint))"
    ) }}
{% endmacro %}
