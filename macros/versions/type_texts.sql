{# Matches a type as a cast spells it, in one group. #}
{% macro type_pattern() %}
    {{ return('(\\w+(?: precision| varying)?(?:\\s*\\([\\d, ]+\\))?(?: with(?:out)? time zone)?)') }}
{% endmacro %}

{% macro standard_type_name(type) %}
    {% set name = modules.re.sub('\\s*\\(.*\\)', '', type) %}
    {{ return({
        'int2': 'smallint', 'int': 'integer', 'int4': 'integer', 'int8': 'bigint', 'decimal': 'numeric', 'bool': 'boolean',
        'float4': 'real', 'float8': 'double precision', 'double': 'double precision', 'char': 'varchar',
        'character': 'varchar', 'character varying': 'varchar', 'timestamptz': 'timestamp with time zone',
        'timestamp': 'timestamp without time zone', 'time': 'time without time zone',
    }.get(name, name)) }}
{% endmacro %}

{# The texts that both engines read as the same value of a type. The dates leave out days such as 30 February. #}
{% macro exact_text_pattern(type_name, second_digits) %}
    {% set leap_year = '([0-9]{2}(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)' %}
    {% set date = '([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|'
        ~ leap_year ~ '-02-29)' %}
    {% set time = '([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,%d}0*)?)?' % ([second_digits, 1] | max) %}
    {% set timestamp = date ~ '([T ]' ~ time ~ '%s)?|-?infinity' %}
    {% set number = '[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|NaN|-?Infinity' %}
    {{ return({
        'boolean': '[Tt](rue|RUE)?|[Ff](alse|ALSE)?|[01]',
        'real': number,
        'double precision': number,
        'uuid': '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}',
        'date': date ~ '|-?infinity',
        'time without time zone': time,
        'timestamp without time zone': timestamp % '(Z|[+]00(:?00)?)?',
        'timestamp with time zone': timestamp % '(Z|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)?',
    }.get(type_name)) }}
{% endmacro %}
