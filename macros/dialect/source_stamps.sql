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
    {{ return(strata.summable_hash(stamp ~ ' # hashtidextended(_strata_place, 0) # ' ~ strata.source_hash(unsettled)) if unsettled else stamp) }}
{% endmacro %}

{# Renaming an enum's label, or the object that a regclass names, changes the text of rows and writes none. #}
{% macro can_change_unwritten(data_type) %}
    {{ return(data_type in ['USER-DEFINED', 'ARRAY', 'aclitem'] or data_type.startswith('reg')) }}
{% endmacro %}

{# Gives a `layout` to each table whose stamps can be followed. It changes with any DDL on a column, which may
   write no row, and when the server restarts, since one restored from a backup gives out old stamps again. #}
{% macro read_table_layouts(tables, schemas) %}
    {% set address = strata.source_address() %}
    {% set started = address and strata.shares_source_snapshot() and strata.source_start_time() %}
    {% if not started %}{{ return('') }}{% endif %}
    {% set catalog = {
        'classes': strata.source_catalog('pg_class', {
            'oid': 'oid', 'relname': 'text', 'relnamespace': 'oid', 'relkind': '"char"', 'relam': 'oid', 'reltuples': 'real',
            'relhassubclass': 'boolean', 'relrowsecurity': 'boolean',
        }),
        'attributes': strata.source_table('pg_catalog', 'pg_attribute', {
            'attrelid': ['attrelid', 'oid'], 'attnum': ['attnum', 'smallint'], 'attacl': ['attacl', 'text'], 'stamp': ['xmin', 'xid'],
        }),
        'is_plain': "(relkind = 'r' and relam = 2 and not relhassubclass or relkind = 'p')",
        'layout': 'cast(sum(hash_array_extended(array[stamp], attnum)) as text) as layout',
    } %}
    {% set query %}
        select nspname, relname, cast(classes.oid as bigint) as id, relkind = 'p' as is_partitioned, {{ catalog.layout }}
        from {{ catalog.classes }} as classes
        inner join {{ strata.source_catalog('pg_namespace', {'oid': 'oid', 'nspname': 'text'}) }} as schemas on relnamespace = schemas.oid
        inner join {{ catalog.attributes }} as attributes on attrelid = classes.oid
        where
            nspname in ({{ schemas }}) and attnum > 0 and not relrowsecurity and {{ catalog.is_plain }}
            -- A small table is hashed sooner than it is asked twice. One that was never analyzed has -1.
            and (reltuples < 0 or reltuples >= 10000)
            -- An extension that masks values as they are read keeps its rules in security labels.
            and classes.oid not in (select objoid from {{ strata.source_catalog('pg_seclabel', {'objoid': 'oid'}) }} as labels)
        group by nspname, relname, classes.oid, relkind
        -- A grant on some columns does not cover the stamps.
        having count(attacl) = 0
    {% endset %}
    {% set found = {} %}
    {% for row in strata.fetch_from_source(query) %}{% do found.update({(row.nspname, row.relname): row}) %}{% endfor %}
    {% for table in tables if (table.schema, table.name) in found %}
        {% set row = found[table.schema, table.name] %}
        {% set partitions = strata.partition_layouts([row.id], catalog) if row.is_partitioned else [] %}
        {% if none not in partitions %}
            {% do table.update({'layout': started ~ address.user ~ row.layout ~ partitions | join(' ')}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# A partition can be detached, altered and attached again, and its parent's columns show nothing. #}
{% macro partition_layouts(parents, catalog) %}
    {% set query %}
        select cast(inhrelid as bigint) as id, relkind = 'p' as is_partitioned, {{ catalog.is_plain }} as is_plain, {{ catalog.layout }}
        from {{ strata.source_catalog('pg_inherits', {'inhrelid': 'oid', 'inhparent': 'oid'}) }} as partitions
        inner join {{ catalog.classes }} as classes on inhrelid = classes.oid
        inner join {{ catalog.attributes }} as attributes on attrelid = classes.oid
        where cast(inhparent as bigint) in ({{ parents | join(', ') }})
        group by 1, 2, 3
    {% endset %}
    {% set partitions, layouts = strata.fetch_from_source(query) | sort(attribute='id'), [] %}
    {% for partition in partitions %}{% do layouts.append(partition.layout if partition.is_plain else none) %}{% endfor %}
    {% set deeper = partitions | selectattr('is_partitioned') | map(attribute='id') | list %}
    {{ return(layouts + (strata.partition_layouts(deeper, catalog) if deeper else [])) }}
{% endmacro %}

{% macro source_catalog(name, types) %}
    {% set columns = {} %}
    {% for column, type in types.items() %}{% do columns.update({column: [column, type]}) %}{% endfor %}
    {{ return(strata.source_table('pg_catalog', name, columns)) }}
{% endmacro %}
