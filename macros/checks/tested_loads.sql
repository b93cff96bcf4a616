{# `dbt build` tests the loads that it wrote, so that a day costs the same whatever the history. `dbt test` tests them all. #}
{% macro is_testing_everything() %}
    {{ return(flags.WHICH != 'build') }}
{% endmacro %}

{# Picks the versions of an ODS table that are to be tested. #}
{% macro tested_versions(ods) %}
    {% if strata.is_testing_everything() %}{{ return('true') }}{% endif %}
    {{ return(
        'fetched_at >= (select min(fetched_at) from ' ~ strata.audit('loads') ~ ' where table_name = ' ~ strata.literal(ods.identifier)
        ~ ' and invocation_id = ' ~ strata.literal(invocation_id) ~ ')'
    ) }}
{% endmacro %}
