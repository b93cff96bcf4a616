{# A test that is true of a text that `type` cannot hold exactly, or none if no text can fail. #}
{% macro misfit(text, type, source_types) %}
    {% set name = modules.re.sub('\\s*\\(.*\\)', '', type) %}
    {% set name = {
        'int2': 'smallint', 'int': 'integer', 'int4': 'integer', 'int8': 'bigint', 'decimal': 'numeric', 'bool': 'boolean',
        'float4': 'real', 'float8': 'double precision', 'double': 'double precision', 'char': 'varchar',
        'character': 'varchar', 'character varying': 'varchar', 'timestamptz': 'timestamp with time zone',
        'timestamp': 'timestamp without time zone', 'time': 'time without time zone',
    }.get(name, name) %}
    {% set sizes = modules.re.findall('\\d+', type.partition('(')[2]) | map('int') | list %}
    {% set reads_era = strata.is_bc(text) in model.compiled_code %}
    {% set integer_bits = {'smallint': 16, 'integer': 32, 'bigint': 64} %}

    {% if name == 'varchar' %}
        {{ return('length(' ~ text ~ ') > ' ~ sizes[0] if sizes else none) }}
    {% elif name == 'numeric' %}
        {% set precision, scale = (sizes + [0])[:2] if sizes else strata.plain_numeric_size() %}
        {% set pattern = '[-+]?0*[0-9]{0,%d}([.][0-9]{0,%d}0*)?' % (precision - scale, scale) %}
        {{ return('not (' ~ strata.matches(text, pattern) ~ ' and ' ~ text ~ " not in ('', '.', '-', '+', '-.', '+.'))") }}
    {% elif source_types | reject('==', name) | list == [] and not sizes %}
        {# The source's own type vouches for the value, but a year BC needs cast_with_era(). #}
        {{ return(strata.is_bc(text) if name.startswith(('date', 'timestamp')) and not reads_era else none) }}
    {% elif name in integer_bits %}
        {% set limit = 2 ** (integer_bits[name] - 1) %}
        {{ return('case when ' ~ strata.matches(text, '[-+]?[0-9]{1,30}') ~ ' then cast(' ~ text ~ ' as numeric(38, 0)) not between '
            ~ -limit ~ ' and ' ~ (limit - 1) ~ ' else true end') }}
    {% endif %}

    {% set leap_year = '([0-9]{2}(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)' %}
    {% set date = '([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|'
        ~ leap_year ~ '-02-29)' %}
    {% set time = '([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,%d}0*)?)?' % ([(sizes or [6])[0], 1] | max) %}
    {% set timestamp = date ~ '([T ]' ~ time ~ '%s)?|-?infinity' %}
    {% set number = '[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|NaN|-?Infinity' %}
    {% set pattern = {
        'boolean': '[Tt](rue|RUE)?|[Ff](alse|ALSE)?|[01]',
        'real': number,
        'double precision': number,
        'uuid': '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}',
        'date': date ~ '|-?infinity',
        'time without time zone': time,
        'timestamp without time zone': timestamp % '(Z|[+]00(:?00)?)?',
        'timestamp with time zone': timestamp % '(Z|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)?',
    }.get(name) %}
    {% set pattern = '(' ~ pattern ~ ')( BC)?' if pattern and reads_era else pattern %}
    {{ return('not ' ~ strata.matches(text, pattern) if pattern else none) }}
{% endmacro %}
