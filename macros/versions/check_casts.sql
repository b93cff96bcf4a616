{# A cast rounds and truncates in silence. So each cast of a stg column that the model makes is first
   tried against a pattern of the texts that its type holds exactly. #}
{% macro check_casts(ods, scope) %}
    {% set checks = [] %}
    {% for cast in strata.casts_in(ods) %}
        {% set source_types = [] %}
        {% for landing in scope.landings %}
            {% do source_types.append(fromjson(landing.column_types or '{}').get(cast.name)) %}
        {% endfor %}
        {% set misfit = strata.misfit(cast.text, cast.type, source_types) %}
        {% if misfit %}{% do checks.append(dict(cast, misfit=misfit)) %}{% endif %}
    {% endfor %}
    {% if not checks %}{{ return(none) }}{% endif %}

    {% set query %}
        select
            {%- for check in checks %}
            min(case when {{ check.misfit }} then {{ check.text }} end) as misfit_{{ loop.index }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ ods.stg }}
        where {{ scope.rows }}
    {% endset %}
    {% for check, value in zip(checks, strata.fetch(query)[0].values()) if value is not none %}
        {% set record = strata.fetch(
            'select min(_position) as n from ' ~ ods.stg ~ ' where ' ~ scope.rows ~ ' and ' ~ check.misfit
        )[0].n if ods.is_payload %}
        {{ return({
            'cause': 'this load has a value in ' ~ check.name ~ ' that does not fit ' ~ check.type,
            'cure': 'The value is ' ~ tojson(value[:80]) ~ (', in record ' ~ record if record else '')
                ~ '. Widen the type in ' ~ model.original_file_path ~ ', or correct the source, then build again.',
        }) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# Finds `cast(column as type)` and `column::type` in the model. #}
{% macro casts_in(ods) %}
    {% set column = '(?:\\w+\\.)?("(?:[^"]|"")+"|\\w+)' %}
    {% set type = strata.type_pattern() %}
    {% set code = strata.without_comments(ods.written) %}
    {% set found = modules.re.findall('(?i)\\bcast\\(\\s*' ~ column ~ '\\s+as\\s+' ~ type ~ '\\s*\\)', code)
        + modules.re.findall('(?i)' ~ column ~ '::' ~ type ~ '(?![\\w\\[])', code) %}
    {% set stg_columns = strata.columns_of_table(ods.stg) if found else {} %}
    {% set casts = [] %}
    {% for written, type in found %}
        {% set name = strata.unquoted(written) %}
        {% if stg_columns.get(strata.stored_name(name)) == strata.type_text() %}
            {% do casts.append({'name': name, 'text': strata.quoted(name), 'type': type | lower}) %}
        {% endif %}
    {% endfor %}
    {{ return(casts) }}
{% endmacro %}
