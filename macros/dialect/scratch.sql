{# A table that lives until drop_scratch(), seen by this model alone. #}
{% macro scratch(name, sql) %}
    {% call statement() %}
        {{ strata.create_scratch(name, sql) }}
        {% if target.type == 'postgres' %}; analyze {{ strata.scratch_name(name) }}{% endif %}
    {% endcall %}
    {{ return(strata.scratch_name(name)) }}
{% endmacro %}

{# Trino has no temporary tables. The next build drops those that a killed one left. #}
{% macro scratch_name(name) %}
    {{ return(strata.audit('_scratch_' ~ local_md5(invocation_id ~ model.unique_id) ~ '_' ~ name).render() if target.type == 'trino' else '_' ~ name) }}
{% endmacro %}

{% macro create_scratch(name, sql) %}
    {{ return(
        'create ' ~ ('temporary ' if target.type != 'trino') ~ 'table ' ~ strata.scratch_name(name) ~ ' as ' ~ sql
        ~ ('\n' ~ strata.scratch_distribution() if strata.is_greenplum())
    ) }}
{% endmacro %}

{% macro drop_scratch(scratch) %}
    {% do adapter.add_query('drop table if exists ' ~ (scratch if scratch is string else scratch | join('; drop table '))) %}
{% endmacro %}
