{# The whole of an API entity's stg model: which fields of a record get a column. `strata land` fills the table. #}
{% macro payloads(fields, delete_flag='is_delete') %}
    {% set declared = fields if fields is mapping else dict(zip(fields, fields)) if fields is not string else {fields: fields} %}
    {% set paths = {} %}
    {% for name, path in dict(declared, **({'is_delete': delete_flag} if delete_flag else {})).items() %}
        {% do paths.update({name: [path] if path is string else path}) %}
    {% endfor %}
    {% for name, path in paths.items() %}
        {% if name in declared and (name | lower == 'is_delete' or name | lower in strata.batch_columns()) %}
            {% do exceptions.raise_compiler_error(model.name ~ ': ' ~ name ~ " is the name of one of strata's own columns. "
                ~ "Give the field another, as in {'source_" ~ name ~ "': '" ~ name ~ "'}. The delete flag is named by delete_flag.") %}
        {% elif not path or path is not sequence or path | reject('string') | list %}
            {% do exceptions.raise_compiler_error(model.name ~ ': the path of ' ~ name ~ " must be a field's name, or a list of names.") %}
        {% endif %}
    {% endfor %}
    {% do config(materialized='batches', meta={'payloads': {'fields': paths, 'audit_schema': strata.audit('landings').schema} }) %}

    {% set columns = [] %}
    {% for name, type in strata.stg_payload_columns(paths).items() %}
        {% do columns.append('    cast(null as ' ~ type ~ ') as ' ~ strata.quoted(name)) %}
    {% endfor %}
    {{ return('select\n' ~ columns | join(',\n') ~ '\nwhere false') }}
{% endmacro %}

{% macro batch_columns() %}
    {% set text, instant = strata.type_text(), strata.type_timestamptz() %}
    {{ return({
        'payload': text, '_compared': text, '_position': 'bigint', 'event_ts': instant, '_load_ts': instant, '_load_id': text,
    }) }}
{% endmacro %}

{% macro stg_payload_columns(fields) %}
    {{ return(dict(dict.fromkeys(fields | list + ['is_delete'], strata.type_text()), **strata.batch_columns())) }}
{% endmacro %}
