{# `indexes` maps the end of each name to its columns. DuckDB needs none: it skips blocks by their min and max. #}
{% macro ensure_indexes(relation, indexes) %}
    {% if target.type != 'postgres' or not indexes %}{{ return('') }}{% endif %}
    {% set table = strata.literal(relation.include(database=false).render()) %}
    {% set query %}
        select relname, indisvalid from pg_index inner join pg_class on indexrelid = pg_class.oid where indrelid = {{ table }}::regclass
    {% endset %}
    {% set is_valid = dict(adapter.add_query(query, auto_begin=false)[1].fetchall()) %}
    {% set lock = 'hashtextextended(' ~ table ~ ', 1)' %}
    {% set index = 'index' if strata.is_greenplum() else 'index concurrently' %}
    {% for suffix, columns in indexes.items() %}
        {% set name = strata.short_name('idx_' ~ relation.schema ~ '_' ~ relation.identifier ~ '_' ~ suffix) %}
        {# An index that another build is making also looks invalid, so that one is left alone. #}
        {% if not is_valid.get(name) and run_query('select pg_try_advisory_lock(' ~ lock ~ ')')[0][0] %}
            {% do run_query('commit') %}
            {% if name in is_valid %}
                {% do run_query('drop ' ~ index ~ ' if exists ' ~ strata.quoted(relation.schema) ~ '.' ~ strata.quoted(name)) %}
            {% endif %}
            {% do run_query('create ' ~ index ~ ' if not exists ' ~ strata.quoted(name) ~ ' on ' ~ relation.render() ~ ' (' ~ columns ~ ')') %}
            {% do run_query('select pg_advisory_unlock(' ~ lock ~ ')') %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro index_audit_table(relation, order) %}
    {% if target.type == 'postgres' %}
        {% call statement() %}create index on {{ relation }} (table_name, {{ order }}){% endcall %}
    {% endif %}
{% endmacro %}

{# The next model plans its query before autovacuum has seen the new rows. `added` is none for a whole table. #}
{% macro analyze_if_grown(relation, added) %}
    {% if target.type != 'postgres' %}{{ return('') }}{% endif %}
    {% set table = strata.literal(relation.include(database=false).render()) %}
    {% if added is none or added > strata.fetch('select reltuples / 10 as n from pg_class where oid = ' ~ table ~ '::regclass')[0].n %}
        {% call statement() %}analyze {{ relation.render() }}{% endcall %}
    {% endif %}
{% endmacro %}

{# A test that is true wherever `condition` is. DuckDB has no index to follow, and would read every column of every
   block. Given the values that `column` has in those rows, it skips the blocks that hold none. #}
{% macro in_blocks_where(relation, column, condition) %}
    {% if target.type != 'duckdb' %}{{ return('true') }}{% endif %}
    {% set values = strata.fetch('select distinct ' ~ column ~ ' as value from ' ~ relation.render() ~ ' where ' ~ condition ~ ' limit 1001')
        | map(attribute='value') | list %}
    {% if not values %}{{ return('false') }}{% endif %}
    {{ return('true' if none in values or values | length > 1000 else strata.is_among(column, values)) }}
{% endmacro %}

{# A hash table of every key spills to disk, and then takes twice as long as a sort. #}
{% macro group_by_sorting(is_on=true) %}
    {% if target.type == 'postgres' %}
        {% do adapter.add_query("set local work_mem = '64MB'; set local enable_hashagg = " ~ ('off' if is_on else 'default')) %}
    {% endif %}
{% endmacro %}
