{# A query on a small CSV file, as text. Its header is the first line that names the source's columns. #}
{% macro read_list(source, pattern, file) %}
    {% if file.size > 10000000 %}
        {% do strata.refuse(this, file.name ~ ' is larger than 10 MB, the limit for a list.\nCheck that it is the right file.') %}
    {% endif %}
    {% set text = strata.fetch('select try(decode(content)) as text from read_blob(' ~ pattern ~ ')')[0].text %}
    {% if text is none %}
        {% do strata.refuse(this, file.name ~ ' is not UTF-8 text, so nothing was changed.\nSave it as "CSV UTF-8", then build again.') %}
    {% endif %}
    {% set header = strata.find_header(source, file, modules.re.split('\r\n|\r|\n', text)[:50]) %}
    {# DuckDB's strict mode refuses mixed line ends. Without it, a row's surplus fields would be dropped in silence. #}
    {% set is_strict = modules.re.findall('\r\n|\r|\n', text) | unique | list | length < 2 or text.count('"') is odd %}
    {% set query -%}
        select
            {%- for column, positions in header.columns.items() %}
            field_{{ positions[0] }} as {{ column }},
            {%- endfor %}
            filename as file
        from read_csv(
            {{ pattern }}, filename = true, hive_partitioning = false, auto_detect = false, parallel = false, strict_mode = {{ is_strict }},
            skip = {{ header.line }}, header = false, delim = '{{ header.delimiter }}', quote = '"', escape = '"', null_padding = true,
            columns = { {%- for position in range(header.width) %}field_{{ position }}: 'varchar', {% endfor -%} surplus: 'varchar'}
        )
        where case
            when {{ strata.trimmed('surplus') }} is null then true
            else error(filename || ' has more fields than its header in the row that starts with ' || coalesce(field_0, '') || '. Quote the text that holds a delimiter.')
        end
    {%- endset %}
    {{ return(query) }}
{% endmacro %}

{% macro find_header(source, file, lines) %}
    {% set best = namespace(missing=source.config.meta.spellings | list) %}
    {% for line in lines %}
        {% set number = loop.index %}
        {% for delimiter in ',;\t|' if delimiter in line %}
            {% set names = line.split(delimiter) %}
            {% set columns = strata.find_columns(source, names) %}
            {% set missing = columns.items() | rejectattr(1) | map(attribute=0) | list %}
            {% if not missing %}
                {% for column, positions in columns.items() if positions | length > 1 %}
                    {% do strata.refuse(this, file.name ~ ' has two columns for ' ~ column ~ ', so nothing was changed.\nRemove one, then build again.') %}
                {% endfor %}
                {{ return({'line': number, 'delimiter': delimiter, 'width': names | length, 'columns': columns}) }}
            {% elif missing | length < best.missing | length %}
                {% set best.missing = missing %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do strata.refuse_missing_column(source, file.name, best.missing[0]) %}
{% endmacro %}
