{# A test that is true of a text that `type` cannot hold exactly, or none if no text can fail.
   `try_cast` would not do: it rounds as a cast does, and Postgres has none. #}
{% macro misfit(text, type, source_types) %}
    {% set name = strata.standard_type_name(type) %}
    {% set sizes = modules.re.findall('\\d+', type.partition('(')[2]) | map('int') | list %}
    {% set reads_era = strata.is_bc(text) in model.compiled_code %}
    {% set integer_bits = {'smallint': 16, 'integer': 32, 'bigint': 64} %}

    {% if name == 'varchar' %}
        {{ return('length(' ~ text ~ ') > ' ~ sizes[0] if sizes else none) }}
    {% elif name == 'numeric' %}
        {% set precision, scale = (sizes + [0])[:2] if sizes else strata.plain_numeric_size() %}
        {% set pattern = '[-+]?0*[0-9]{0,%d}([.][0-9]{0,%d}0*)?' % (precision - scale, scale) %}
        {% set misfit = 'not (' ~ strata.matches(text, pattern) ~ ' and ' ~ text ~ " not in ('', '.', '-', '+', '-.', '+.'))" %}
        {# A number that the source printed, with its point in the usual place, needs no pattern. #}
        {% set is_usual = 'length(%s) between %d and %d and strpos(%s, \'.\') = length(%s) - %d'
            % (text, scale + 1, precision + 1, text, text, scale) %}
        {{ return('case when ' ~ is_usual ~ ' then false else ' ~ misfit ~ ' end' if source_types | reject('==', 'numeric') | list == [] else misfit) }}
    {% elif source_types | reject('==', name) | list == [] and not sizes and strata.holds_every(name) %}
        {# The source's own type vouches for the value, but a year BC needs cast_with_era(). #}
        {{ return(strata.is_bc(text) if name.startswith(('date', 'timestamp')) and not reads_era else none) }}
    {% elif name in integer_bits %}
        {% set limit = 2 ** (integer_bits[name] - 1) %}
        {# A number with fewer digits than the limit needs no cast, which is slow at 38 digits. #}
        {{ return('case when ' ~ strata.matches(text, '[-+]?[0-9]{1,%d}' % (limit | string | length - 1)) ~ ' then false'
            ~ ' when ' ~ strata.matches(text, '[-+]?[0-9]{1,30}') ~ ' then cast(' ~ text ~ ' as decimal(38, 0)) not between '
            ~ -limit ~ ' and ' ~ (limit - 1) ~ ' else true end') }}
    {% endif %}

    {% set pattern = strata.exact_text_pattern(name, (sizes or [6])[0]) %}
    {% set pattern = '(' ~ pattern ~ ')( BC)?' if pattern and reads_era else pattern %}
    {{ return('not ' ~ strata.matches(text, pattern) if pattern else none) }}
{% endmacro %}
