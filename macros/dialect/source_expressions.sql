{# These are run by the source, so they follow its engine and not the warehouse's. For Postgres they keep
   to immutable built-in functions, the only ones that postgres_fdw sends. #}
{% macro is_source_postgres() %}
    {{ return(strata.run_state().source.engine == 'postgres') }}
{% endmacro %}

{% macro source_day(column, type) %}
    {% if type == 'timestamp with time zone' and strata.is_source_postgres() %}
        {{ return('cast(' ~ column ~ " at time zone interval '0' as date)") }}
    {% endif %}
    {{ return('cast(' ~ column ~ ' as date)') }}
{% endmacro %}

{% macro source_instant(value, type) %}
    {% if type == 'timestamp with time zone' %}
        {{ return("timestamptz '" ~ value ~ "'") }}
    {% endif %}
    {{ return("timestamp '" ~ value.replace(tzinfo=none) ~ "'") }}
{% endmacro %}

{# A cast keeps an XML declaration that Postgres drops when it prints the value, as it does for postgres_fdw. #}
{% macro source_text(column, type) %}
    {{ return('case when ' ~ column ~ ' is not null then concat(' ~ column ~ ') end' if type == 'xml' else 'cast(' ~ column ~ ' as text)') }}
{% endmacro %}

{% macro source_quotient(integer, divisor) %}
    {{ return('cast(' ~ integer ~ ' as bigint) ' ~ ('/' if strata.is_source_postgres() else '//') ~ ' ' ~ divisor) }}
{% endmacro %}

{# A 64-bit hash of the columns, which differs whenever the text of one of them does. #}
{% macro source_hash(columns) %}
    {% set is_postgres = strata.is_source_postgres() %}
    {% set hashes = [] %}
    {% for name, type in columns | dictsort(true) %}
        {% set column = strata.quoted(name) %}
        {% if is_postgres %}
            {% set seed = loop.index * 2 ** 34 %}
            {# A composite of nulls `is null` too, and its text is not. #}
            {% set value = column if type in strata.postgres_types() else 'cast(' ~ column ~ ' as text)' %}
            {% do hashes.append('case when ' ~ value ~ ' is null then 0 else ' ~ strata.postgres_hash(column, type, seed) ~ ' end') %}
        {% else %}
            {% do hashes.append('cast(' ~ column ~ ' as text)' if type in ['interval', 'float', 'double'] else column) %}
        {% endif %}
    {% endfor %}
    {{ return('(' ~ hashes | join(' # ') ~ ')' if is_postgres else 'cast(hash(' ~ hashes | join(', ') ~ ') >> 1 as bigint)') }}
{% endmacro %}

{# Without a second hash, two rows that swap a value could leave the sum as it was. hashint8 would fold it to 32 bits. #}
{% macro summable_hash(hash) %}
    {{ return('hashfloat8extended(cast(' ~ hash ~ ' as float8), 0)' if strata.is_source_postgres() else 'hash(' ~ hash ~ ')') }}
{% endmacro %}

{# A type's own hash is the fastest, but many give different values one hash: 5 and -5 as numeric,
   1 and 2^32 as bigint, '1 day' and '24 hours'. Those are hashed in two halves, or by their bytes. #}
{% macro postgres_hash(column, type, seed) %}
    {% set send = strata.postgres_types().get(type, {}).get('send') %}
    {% if type in ['smallint', 'integer', 'boolean'] %}
        {{ return('hashint4extended(cast(' ~ column ~ ' as integer), ' ~ seed ~ ')') }}
    {% elif type == 'bigint' %}
        {{ return('hashint8extended(' ~ column ~ ', (' ~ column ~ ' >> 32) + ' ~ seed ~ ')') }}
    {% elif type == 'uuid' %}
        {{ return('uuid_hash_extended(' ~ column ~ ', ' ~ seed ~ ')') }}
    {% elif type.startswith('timestamp') and not type.endswith(']') %}
        {% set time = column ~ " at time zone interval '0'" if type == 'timestamp with time zone' else column %}
        {% set hour = "date_bin('1 hour', " ~ time ~ ", timestamp '2000-01-01')" %}
        {{ return('timestamp_hash_extended(' ~ time ~ ', timestamp_hash_extended(' ~ hour ~ ', ' ~ seed ~ '))') }}
    {% elif type == 'collated' %}
        {{ return('hash_array_extended(array[decode(md5(cast(' ~ column ~ " as text)), 'hex')], " ~ seed ~ ')') }}
    {% elif send %}
        {{ return('hash_array_extended(array[' ~ send ~ '(' ~ column ~ ')], ' ~ seed ~ ')') }}
    {% endif %}
    {{ return('hashtextextended(cast(' ~ column ~ ' as text), ' ~ seed ~ ')') }}
{% endmacro %}

{# The types that the source can hash without printing them. Any other is hashed as text. #}
{% macro postgres_types() %}
    {{ return({
        'smallint': {}, 'integer': {}, 'bigint': {}, 'boolean': {}, 'uuid': {}, 'text': {}, 'character': {},
        'timestamp with time zone': {}, 'timestamp without time zone': {},
        'date': {'send': 'date_send'}, 'numeric': {'send': 'numeric_send'}, 'bytea': {'send': 'byteasend'},
        'real': {'send': 'float4send'}, 'double precision': {'send': 'float8send'},
        'time without time zone': {'send': 'time_send'}, 'time with time zone': {'send': 'timetz_send'},
        'interval': {'send': 'interval_send'}, 'point': {'send': 'point_send'}, 'inet': {'send': 'inet_send'},
        'json': {'send': 'json_send'}, 'jsonb': {'send': 'jsonb_send'},
    }) }}
{% endmacro %}

{# Postgres expects as many windows as there are distinct times, and so would not group in parallel.
   A union hides the statistics, and it then expects few. Its empty branch reads a table, or no worker could run it.
   postgres_fdw sends no union. #}
{% macro for_grouping_at_source(hashed) %}
    {% set nothing = 'select null, null from pg_catalog.pg_am where oid = 0' %}
    {{ return(hashed ~ ' union all ' ~ nothing if target.type == 'duckdb' and strata.is_source_postgres() else hashed) }}
{% endmacro %}

{# What makes Postgres group many rows into few windows quickly. #}
{% macro postgres_scan_settings() %}
    {{ return({'enable_sort': 'off', 'jit': 'off', 'work_mem': '64MB', 'cursor_tuple_fraction': '1', 'parallel_setup_cost': '0'}) }}
{% endmacro %}

{# Names and types of a query's columns at the source. A collation may call different texts equal,
   so a column that has one of its own is reported as `collated`. #}
{% macro source_column_types(rows) %}
    {% if not strata.is_source_postgres() %}{{ return(strata.columns_of_query(rows)) }}{% endif %}
    {% set nothing = 'select * from (' ~ rows ~ ') as source_rows where false' %}
    {% set null_row = 'from (select 1) as one_row left join (' ~ nothing ~ ') as no_rows on true' %}
    {% if target.type == 'trino' %}
        {# It cannot describe a query that has a type which it lacks. #}
        {% set keys = 'select array_to_json(array(select json_object_keys(to_json(wide)))) from (select no_rows.* ' ~ null_row ~ ') as wide' %}
        {% set names = fromjson(strata.fetch('select * from ' ~ strata.from_source('select cast((' ~ keys ~ ') as text) as names'))[0].names) %}
    {% else %}
        {% set names = strata.columns_of_query('select * from ' ~ strata.from_source(nothing) ~ ' as described') | list %}
    {% endif %}
    {% set probe %}
        select
            {%- for name in names %}
            case
                when pg_collation_for(cast({{ strata.quoted(name) }} as text)) <> '"default"' then 'collated'
                else cast(pg_typeof({{ strata.quoted(name) }}) as text)
            end as type_{{ loop.index }}{{ ',' if not loop.last }}
            {%- endfor %}
        {{ null_row }}
    {% endset %}
    {{ return(dict(zip(names, strata.fetch('select * from ' ~ strata.from_source(probe) ~ ' as probe')[0].values()))) }}
{% endmacro %}
