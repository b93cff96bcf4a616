{# The runner passes options as environment variables, because --vars makes dbt parse the project again. #}
{% macro option(name) %}
    {{ return(var(name, none) or env_var('STRATA_' ~ name | upper, '') or none) }}
{% endmacro %}

{% macro is_on(name) %}
    {{ return(strata.option(name) | string | lower not in ['none', 'false', 'no', '0']) }}
{% endmacro %}

{% macro load_id() %}
    {{ return((strata.option('load_id') or invocation_id) | string) }}
{% endmacro %}

{# Whether a list option names a table, as `airplanes` or as `ods.airplanes`. #}
{% macro option_names(name, relation) %}
    {% set value = strata.option(name) or [] %}
    {% set tables = value.splitlines() if value is string else value %}
    {{ return(relation.identifier in tables or relation.schema ~ '.' ~ relation.identifier in tables) }}
{% endmacro %}

{# Under --empty and --sample a model sees a part of its input, and the rest would look deleted. #}
{% macro is_dry_run() %}
    {{ return(flags.EMPTY or invocation_args_dict.get('sample') is not none) }}
{% endmacro %}

{# The model's query, without the subquery that those flags put around each input. It would break a table's
   alias, and stay behind in a view. #}
{% macro unsampled(sql) %}
    {% if not strata.is_dry_run() %}{{ return(sql) }}{% endif %}
    {% set relation = '(?:"[^"]+"\\.)+"([^"]+)"' %}
    {% set wrapped = '\\(select \\* from (' ~ relation ~ ') where (?:false limit 0|[^()]*[0-9]\')\\)(?: _dbt_\\w+?_subq_\\2)?' %}
    {{ return(modules.re.sub(wrapped, '\\1', sql)) }}
{% endmacro %}
