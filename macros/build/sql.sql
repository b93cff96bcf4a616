{# A name or a value stays text, whatever it holds. #}
{% macro quoted(name) %}
    {{ return('"' ~ name.replace('"', '""') ~ '"') }}
{% endmacro %}

{% macro unquoted(written) %}
    {{ return(written[1:-1].replace('""', '"') if written.startswith('"') else written | lower) }}
{% endmacro %}

{% macro without_comments(sql) %}
    {{ return(modules.re.sub('("[^"\\n]*")|--.*', '\\1', sql)) }}
{% endmacro %}

{% macro literal(value) %}
    {% if value is none %}
        {{ return('null') }}
    {% elif value is number %}
        {{ return(value | string | lower) }}
    {% endif %}
    {% set text = "'" ~ (value | string).replace("'", "''") ~ "'" %}
    {# dbt-trino looks for semicolons and comments by rules of its own, in which a backslash escapes a quote. #}
    {% if target.type == 'trino' and modules.re.search("[;\\\\]|--", text) %}
        {{ return('U&' ~ text.replace('\\', '\\005C').replace(';', '\\003B').replace('--', '-\\002D')) }}
    {% endif %}
    {{ return(text) }}
{% endmacro %}

{% macro shell_word(text) %}
    {{ return(text if modules.re.fullmatch('\\w+', text) else "'" ~ text.replace("'", "'\\''") ~ "'") }}
{% endmacro %}

{% macro instant(value) %}
    {% set text = strata.literal(value) %}
    {{ return('cast(' ~ text ~ ' as ' ~ strata.type_timestamptz() ~ ')' if value.tzinfo else strata.to_timestamptz(text)) }}
{% endmacro %}

{% macro column_list(names, table=none) %}
    {% set items = [] %}
    {% for name in names %}
        {% do items.append((table ~ '.' if table else '') ~ '"' ~ name.replace('"', '""') ~ '"') %}
    {% endfor %}
    {{ return(items | join(', ')) }}
{% endmacro %}

{% macro same_key(key, left, right) %}
    {% set matches = [] %}
    {% for name in key %}
        {% do matches.append(left ~ '.' ~ strata.quoted(name) ~ ' = ' ~ right ~ '.' ~ strata.quoted(name)) %}
    {% endfor %}
    {{ return(matches | join(' and ')) }}
{% endmacro %}

{# Unlike run_query, this joins the model's transaction and keeps each value's own type. #}
{% macro fetch(sql) %}
    {% set cursor = adapter.add_query(sql)[1] %}
    {% set names = cursor.description | map(attribute=0) | list %}
    {% set rows = [] %}
    {% for row in cursor.fetchall() %}
        {% do rows.append(dict(zip(names, row))) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{% macro refuse(relation, message) %}
    {% do exceptions.raise_compiler_error(relation.schema ~ '.' ~ relation.identifier ~ ': ' ~ message) %}
{% endmacro %}

{# A relation's name alone, where --empty or --sample would put a part of its rows. #}
{% macro whole(relation) %}
    {{ return(relation.render() if relation.render is defined else relation) }}
{% endmacro %}
