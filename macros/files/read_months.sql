{# Reads the footer of each Parquet file, and no rows. Returns a query on them all, and each month's fingerprint. #}
{% macro read_months(source, pattern, files) %}
    {% set footers = strata.read_footers(files) %}
    {% set months, layouts = {}, {} %}
    {% for file in files %}
        {% set footer = footers[file.name] %}
        {% set path = modules.re.search(strata.month_path(), file.name) %}
        {% if not path %}
            {% do strata.refuse(this, file.name ~ ' is not in the folder of a month, so nothing was changed.'
                ~ '\nMove it to a folder such as year=2025/month=2.') %}
        {% endif %}
        {% set month = months.setdefault(path.group(1) | int * 100 + path.group(2) | int, {'rows': 0, 'files': ''}) %}
        {% do month.update({
            'rows': month.rows + footer.row_count,
            'files': month.files ~ [file.name, file.size, file.modified, footer.checksum],
        }) %}
        {% do layouts.setdefault(footer.names ~ footer.types, footer) %}
    {% endfor %}
    {{ return({'sql': strata.months_query(source, pattern, layouts.values() | list), 'months': months}) }}
{% endmacro %}

{% macro month_path() %}
    {{ return('year=([0-9]{4})[/\\\\]month=(0?[1-9]|1[0-2])[/\\\\][^/\\\\]*$') }}
{% endmacro %}

{# The checksum covers each column's size, least and greatest value, so it sees most changes that keep a file's date. #}
{% macro read_footers(files) %}
    {% set query %}
        select
            parquet_file_metadata[1].file_name as name,
            parquet_file_metadata[1].num_rows as row_count,
            hash(parquet_metadata) as checksum,
            [field.name for field in parquet_schema[2:]] as names,
            [field.duckdb_type for field in parquet_schema[2:]] as types
        from parquet_full_metadata({{ strata.file_list(files | map(attribute='name') | list) }})
    {% endset %}
    {% set footers = {} %}
    {% for footer in strata.fetch(query) %}{% do footers.update({footer.name: footer}) %}{% endfor %}
    {{ return(footers) }}
{% endmacro %}

{# With `schema`, each file is cast by itself and opened only if a filter wants it. `union_by_name` opens them all. #}
{% macro months_query(source, pattern, layouts) %}
    {% set types, spelled = strata.declared_types(source), {} %}
    {% for layout in layouts %}
        {% for column, positions in strata.find_columns(source, layout.names).items() %}
            {% if not positions %}{% do strata.refuse_missing_column(source, layout.name, column) %}{% endif %}
            {% for position in positions %}
                {% set fields, name = spelled.setdefault(column, {}), layout.names[position] | lower %}
                {# The reader's own cast would fail the whole file for one bad text. #}
                {% do fields.update({name: 'varchar' if layout.types[position] == 'VARCHAR' else fields.get(name, types[column])}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {# A file that arrives before the next build may use any of the known spellings. #}
    {% for column, fields in spelled.items() %}
        {% for name in source.config.meta.spellings[column] %}{% do fields.setdefault(name | lower, types[column]) %}{% endfor %}
    {% endfor %}

    {% set query -%}
        select
            {%- for column, fields in spelled.items() %}
            coalesce({% for name in fields %}try_cast({{ strata.quoted(name) }} as {{ types[column] }}){{ ', ' if not loop.last }}{% endfor %}) as {{ column }},
            {%- endfor %}
            filename as file,
            try_cast(regexp_extract(filename, '{{ strata.month_path() }}', 1) as integer) as year,
            try_cast(regexp_extract(filename, '{{ strata.month_path() }}', 2) as integer) as month
        from read_parquet({{ pattern }}, filename = true, hive_partitioning = false, schema = map {
            {%- for fields in spelled.values() %}{% for name, type in fields.items() %}
            {{ strata.literal(name) }}: {name: {{ strata.literal(name) }}, type: '{{ type }}', default_value: null},
            {%- endfor %}{% endfor %}
        })
    {%- endset %}
    {{ return(query) }}
{% endmacro %}
