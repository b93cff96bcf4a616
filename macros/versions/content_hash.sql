{# SHA-256 of the canonical text, a bar and the delete flag. #}
{% macro content_hash(ods, columns, is_delete) %}
    {% set parts = [] %}
    {% if ods.is_payload %}
        {% do parts.append('coalesce(_compared, payload)' if '_compared' in columns else 'payload') %}
    {% else %}
        {# `"name"="value"` for each column by name. A null adds nothing, so a new, empty column changes no hash. #}
        {% for name, type in columns | dictsort(true) if name not in ods.ignore_columns %}
            {% set column = strata.quoted(name) %}
            {% do parts.append(strata.literal(column ~ '="') ~ ' || ' ~ strata.canonical_text(column, type) ~ " || '\"'") %}
        {% endfor %}
    {% endif %}
    {{ return(strata.sha256_hex(strata.concat_skipping_nulls(parts + ["'|'", 'cast(' ~ is_delete ~ ' as ' ~ strata.type_text() ~ ')']))) }}
{% endmacro %}
