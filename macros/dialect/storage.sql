{# For a text column whose values seldom repeat. DuckDB would first try a dictionary, which costs more than the load. #}
{% macro compression_of_distinct_text() %}
    {{ return(' using compression fsst' if target.type == 'duckdb' else '') }}
{% endmacro %}

{# Ends a `create table`. On Iceberg, a load adds files to one partition and reads those of few. One thread's change
   to an audit table clashes with no other's. #}
{% macro table_layout(relation, columns) %}
    {% if strata.is_greenplum() %}{{ return(strata.greenplum_layout(relation, columns)) }}{% endif %}
    {% set partition = ('table_name' if 'table_name' in columns) if strata.is_audit_table(relation)
        else {'landing': 'day(_load_ts)', 'batches': 'day(_load_ts)', 'history': 'month(fetched_at)'}.get(model.config.materialized) %}
    {{ return(" with (partitioning = array['" ~ partition ~ "'])" if partition and target.type == 'trino' else '') }}
{% endmacro %}

{# Iceberg widens a number in place, and changes a type in no other way. #}
{% macro can_retype(old_type, new_type) %}
    {% set is_same_scale = modules.re.fullmatch('decimal[(](\\d+),(\\d+)[)] decimal[(](\\d+),\\2[)]', old_type ~ ' ' ~ new_type) %}
    {{ return(
        target.type != 'trino' or [old_type, new_type] in [['integer', 'bigint'], ['real', 'double']]
        or (is_same_scale is not none and is_same_scale[1] | int < is_same_scale[3] | int)
    ) }}
{% endmacro %}

{# Greenplum changes no type that rows are distributed by. #}
{% macro change_column_type(relation, name, type, keep_values=true) %}
    {% set alter, column = 'alter table ' ~ relation.render(), strata.quoted(name) %}
    {% set distribution = strata.distribution(strata.columns_of_table(relation)) if strata.is_greenplum() else '' %}
    {% call statement() %}
        {% if target.type != 'trino' %}
            {% if distribution %}{{ alter }} set distributed randomly;{% endif %}
            {{ alter }} alter column {{ column }} type {{ type }} using cast({{ column if keep_values else 'null' }} as {{ type }})
            {% if distribution %}; {{ alter }} set {{ distribution }}{% endif %}
        {% elif keep_values %}
            {{ alter }} alter column {{ column }} set data type {{ type }}
        {% else %}
            {{ alter }} drop column {{ column }}; {{ alter }} add column {{ column }} {{ type }}
        {% endif %}
    {% endcall %}
{% endmacro %}

{# DuckDB keeps each block that it has read, up to most of the machine's memory. The limit is the whole process's,
   so it is lowered only in a run that loads nothing but API batches. Returns whether it was. #}
{% macro spare_memory(records, longest_record) %}
    {% if target.type != 'duckdb' or records < 100000 or strata.run_state().get('source') %}{{ return(false) }}{% endif %}
    {% set usual = strata.run_state().setdefault('duckdb', strata.fetch(
        "select current_setting('threads') as threads, parse_formatted_bytes(current_setting('memory_limit')) as bytes"
    )[0]) %}
    {# Each thread holds a few vectors of 2,048 records, and the joins hold the keys. #}
    {% set needed = usual.threads * (130000000 + 8 * 2048 * longest_record) + 64 * records %}
    {% do strata.set_memory_limit([needed, usual.bytes] | min) %}
    {{ return(true) }}
{% endmacro %}

{% macro set_memory_limit(bytes=none) %}
    {% do adapter.add_query("set memory_limit = '" ~ (bytes or strata.run_state().duckdb.bytes) ~ " bytes'") %}
{% endmacro %}
