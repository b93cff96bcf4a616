{# Greenplum reads the source through PXF, whose JDBC profile runs the queries that it has as files. #}
{% macro greenplum__connect_source(address) %}
    {% set catalog = strata.audit('source_columns') %}
    {% set columns = dict(dict.fromkeys(strata.source_catalog_columns().split(', '), 'text'), ordinal_position='integer', dbname='text') %}
    {% set listed = strata.portable_source_columns("table_schema <> 'pg_catalog'") %}
    {% set create = strata.pxf_table(catalog, columns, 'columns', 'select *, cast(current_database() as text) as dbname from (' ~ listed ~ ') as listed') %}
    {% call statement() %}drop foreign table if exists {{ catalog }}; create external table {{ create }}{% endcall %}
    {% set failure = strata.failure_to_read(catalog ~ " where table_schema = ''") %}
    {% if failure %}{{ return(failure ~ "\nIf PXF does not have strata's files yet, run: strata ddl") }}{% endif %}
    {% set found = strata.fetch('select min(dbname) as dbname from ' ~ catalog)[0].dbname %}
    {{ return("PXF's server leads to the database " ~ found ~ '. Give each source its own STRATA_PXF_SERVER.' if found != address.dbname else none) }}
{% endmacro %}

{% macro greenplum__external_table(table) %}
    {% set columns = {} %}
    {% for name, column in table.columns.items() %}{% do columns.update({name: strata.pxf_type(column)}) %}{% endfor %}
    {% set definition = strata.pxf_table(table.ext, columns, table.ext.identifier, strata.with_source_settings(strata.pxf_rows(table))) %}
    {{ return({'kind': 'foreign table', 'create': 'create external table ' ~ definition}) }}
{% endmacro %}

{# A type that PXF cannot carry is read as its text. #}
{% macro pxf_type(column) %}
    {{ return(column.data_type if column.data_type in [
        'smallint', 'integer', 'bigint', 'real', 'double precision', 'numeric', 'boolean', 'bytea', 'uuid',
        'date', 'timestamp without time zone', 'timestamp with time zone',
    ] else 'varchar') }}
{% endmacro %}

{# The source's query for `X_ext`. A model is described on Greenplum and run by the source, and sees the same types in both. #}
{% macro pxf_rows(table) %}
    {% set items = [] %}
    {% for name, column in table.columns.items() %}
        {% set text = strata.source_text(strata.quoted(name), column.data_type) ~ (' collate "C"' if column.collation_name) %}
        {% do items.append((text ~ ' as ' if strata.pxf_type(column) == 'varchar') ~ strata.quoted(name)) %}
    {% endfor %}
    {{ return('select ' ~ items | join(', ') ~ ' from ' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name)) }}
{% endmacro %}

{# What follows `create external table`. A file is named by its checksum, so an outdated one is never run. #}
{% macro pxf_table(relation, columns, label, query) %}
    {% set name = modules.re.sub('[^a-z0-9]+', '_', label | lower)[:40] ~ '_' ~ local_md5(query)[:16] %}
    {# `strata ddl` makes a file of each such line. #}
    {% do log('PXF file: ' ~ tojson([name ~ '.sql', query])) %}
    {% set location = 'pxf://query:' ~ name ~ '?PROFILE=jdbc&SERVER=' ~ (env_var('STRATA_PXF_SERVER', '') or 'strata') ~ '&QUOTE_COLUMNS=true' %}
    {% set definition %}
        {{- relation }} (
            {%- for column, type in columns.items() %}
            {{ strata.quoted(column) }} {{ type }}{{ ',' if not loop.last }}
            {%- endfor %}
        ) location ({{ strata.literal(location) }}) format 'custom' (formatter = 'pxfwritable_import')
    {% endset %}
    {{ return(definition) }}
{% endmacro %}
