{# Whether a later load speaks for the rows of a refused one. A load of database rows always does,
   because it takes over the windows of those set aside before it. #}
{% macro is_overruled(ods, landing, later_landings) %}
    {{ return(later_landings | length > 0 and (not ods.is_payload or strata.is_batch_covered(ods, landing, later_landings))) }}
{% endmacro %}
