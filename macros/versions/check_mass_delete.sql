{# A source that is half restored, or an API that returns nothing, looks just like a purge. #}
{% macro check_mass_delete(ods, scope, counts, deleted) %}
    {% set landing = scope.landings[-1] %}
    {% set rows_in_other_windows = landing.source_rows - counts | sum(attribute='fetched') %}
    {% if not deleted or deleted <= rows_in_other_windows or landing.allows_mass_delete %}
        {{ return(none) }}
    {% endif %}

    {% set query %}
        select count(*) as live from ({{ strata.latest_versions(this, ods.key) }}) as latest
        where is_delete = 0 and {{ scope.in_period if ods.is_payload else 'true' }}
    {% endset %}
    {% set live = strata.fetch(query)[0].live %}
    {% set would_empty = deleted == live and not counts | sum(attribute='arrived_live') %}
    {% if not would_empty and (deleted <= 5 or deleted * 2 <= live) %}
        {{ return(none) }}
    {% endif %}
    {{ return({
        'cause': 'this load would delete ' ~ deleted ~ ' of ' ~ live ~ ' live rows',
        'cure': 'If the source really lost them, run: strata build --allow-mass-delete ' ~ strata.shell_word(this.identifier)
            ~ '\nOtherwise restore the source and build again.',
    }) }}
{% endmacro %}

{# Kept with the landing, so that the purge also passes when the ODS is made again from stg. #}
{% macro allow_mass_delete(landing) %}
    {% set is_own = 'table_name = ' ~ strata.literal(landing.table_name) ~ ' and load_ts = ' ~ strata.instant(landing.load_ts) %}
    {% do strata.change_rows(strata.audit('landings'), is_own, 'allows_mass_delete = true') %}
    {% do landing.update({'allows_mass_delete': true}) %}
{% endmacro %}
