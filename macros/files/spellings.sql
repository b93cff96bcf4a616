{# Letter case, spaces, quotes and underscores do not tell one column from another. #}
{% macro bare_names(names) %}
    {{ return(modules.re.sub('[^a-z0-9\\x00]', '', names | join('\x00') | lower).split('\x00')) }}
{% endmacro %}

{# For each column that a source's files must have, the positions of those `names` that spell it. #}
{% macro find_columns(source, names) %}
    {% set bare, found = strata.bare_names(names), {} %}
    {% for column, spellings in source.config.meta.spellings.items() %}
        {% set wanted = strata.bare_names(spellings) %}
        {% do found.update({column: []}) %}
        {% for name in bare %}
            {% if name in wanted %}{% do found[column].append(loop.index0) %}{% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro declared_types(source) %}
    {% set types = {} %}
    {% for name, column in source.columns.items() %}{% do types.update({name: column.data_type}) %}{% endfor %}
    {{ return(types) }}
{% endmacro %}

{% macro refuse_missing_column(source, file, column) %}
    {% do strata.refuse(this, file ~ ' has no column ' ~ source.config.meta.spellings[column] | join(' or ') ~ ', so nothing was changed.'
        ~ '\nReplace the file, or add its spelling of ' ~ column ~ ' to ' ~ source.original_file_path ~ '.') %}
{% endmacro %}
