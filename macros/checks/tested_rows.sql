{# Picks the rows of a dds or dm table that are to be tested: under `dbt build`, those whose `column` is among the
   changes that this run made to `relation`. Where those were not kept, as after a rebuild, it picks them all. #}
{% macro tested_rows(column, relation) %}
    {% if not execute or strata.is_testing_everything() or relation is string %}{{ return('true') }}{% endif %}
    {% set build = strata.fetch(strata.last_build(relation.schema ~ '.' ~ relation.identifier)) | first %}
    {% if build and build.load_id != strata.load_id() %}{{ return('false') }}{% endif %}
    {% if not build or not build.has_changes %}{{ return('true') }}{% endif %}

    {% set values = 'select ' ~ column ~ ' from ' ~ strata.change_log(relation) %}
    {# `in` never matches a null. #}
    {% if strata.fetch(values ~ ' where ' ~ column ~ ' is null limit 1') %}{{ return('true') }}{% endif %}
    {{ return(column ~ ' in (' ~ values ~ ')') }}
{% endmacro %}

{# A model that a build leaves out may be behind its inputs, or may not exist yet, so it is not compared with them. #}
{% macro is_compared(model_name) %}
    {% if not execute or strata.is_testing_everything() %}{{ return(true) }}{% endif %}
    {{ return('model.' ~ project_name ~ '.' ~ model_name in selected_resources and not strata.is_dry_run()) }}
{% endmacro %}
