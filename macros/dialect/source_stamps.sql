{# What a Postgres source records of each row's last write, and when that record can be trusted. #}
{% macro stamp_columns() %}
    {{ return({'_strata_xmin': ['xmin', 'xid'], '_strata_table': ['tableoid', 'oid'], '_strata_place': ['ctid', 'tid']}) }}
{% endmacro %}

{% macro stamped_table(table) %}
    {% set columns = strata.stamp_columns() %}
    {% for name, column in table.columns.items() %}{% do columns.update({name: [name, strata.foreign_type(column)]}) %}{% endfor %}
    {{ return(strata.source_table(table.schema, table.name, columns)) }}
{% endmacro %}

{# Two tables or partitions that one transaction filled can change places, hence the table's id. Rows of one
   transaction have one stamp, so a value that is hashed too is tied to its row's place. #}
{% macro stamp_hash(unsettled) %}
    {% set stamp = 'hash_array_extended(array[_strata_xmin], cast(_strata_table as bigint))' %}
    {{ return(stamp ~ ' # hashtidextended(_strata_place, 0) # ' ~ strata.source_hash(unsettled) if unsettled else stamp) }}
{% endmacro %}

{# Renaming an enum's label, or the object that a regclass names, changes the text of rows and writes none. #}
{% macro can_change_unwritten(data_type) %}
    {{ return(data_type in ['USER-DEFINED', 'ARRAY', 'aclitem'] or data_type.startswith('reg')) }}
{% endmacro %}

{# Gives a `layout` to each table whose stamps can be followed. It changes with any DDL on a column, which may
   write no row, and when the server restarts, since one restored from a backup gives out old stamps again. #}
{% macro read_table_layouts(tables, schemas) %}
    {% set started = strata.source_address() and strata.source_start_time() %}
    {% if not started %}{{ return('') }}{% endif %}
    {% set classes = strata.source_catalog('pg_class', {
        'oid': 'oid', 'relname': 'text', 'relnamespace': 'oid', 'relkind': '"char"', 'relam': 'oid', 'reltuples': 'real',
        'relhassubclass': 'boolean', 'relispartition': 'boolean', 'relrowsecurity': 'boolean',
    }) %}
    {% set attributes = strata.source_table('pg_catalog', 'pg_attribute', {
        'attrelid': ['attrelid', 'oid'], 'attnum': ['attnum', 'smallint'], 'attacl': ['attacl', 'aclitem[]'], 'stamp': ['xmin', 'xid'],
    }) %}
    {% set is_heap = "(relkind = 'r' and relam = 2)" %}
    {% set has_other_partitions = strata.fetch_from_source(
        'select 1 as found from ' ~ classes ~ " as classes where relispartition and relkind in ('r', 'f') and not " ~ is_heap ~ ' limit 1'
    ) %}
    {% set query %}
        select nspname, relname, cast(sum(hash_array_extended(array[stamp], attnum)) as text) as layout
        from {{ classes }} as classes
        inner join {{ strata.source_catalog('pg_namespace', {'oid': 'oid', 'nspname': 'text'}) }} as schemas on relnamespace = schemas.oid
        inner join {{ attributes }} as attributes on attrelid = classes.oid
        where
            nspname in ({{ schemas }}) and attnum > 0 and not relrowsecurity
            and ({{ is_heap }} and not relhassubclass {{ "or relkind = 'p'" if not has_other_partitions }})
            -- A small table is hashed sooner than it is asked twice. One that was never analyzed has -1.
            and (reltuples < 0 or reltuples >= 10000)
        group by nspname, relname
        -- A grant on some columns does not cover the stamps.
        having count(attacl) = 0
    {% endset %}
    {% set layouts = {} %}
    {% for row in strata.fetch_from_source(query) %}
        {% do layouts.update({(row.nspname, row.relname): started ~ row.layout}) %}
    {% endfor %}
    {% for table in tables %}{% do table.update({'layout': layouts.get((table.schema, table.name))}) %}{% endfor %}
{% endmacro %}

{% macro source_catalog(name, types) %}
    {% set columns = {} %}
    {% for column, type in types.items() %}{% do columns.update({column: [column, type]}) %}{% endfor %}
    {{ return(strata.source_table('pg_catalog', name, columns)) }}
{% endmacro %}
