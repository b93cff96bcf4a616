{# For a text column whose values seldom repeat. DuckDB would first try a dictionary, which costs more than the load. #}
{% macro compression_of_distinct_text() %}
    {{ return(' using compression fsst' if target.type == 'duckdb' else '') }}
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
