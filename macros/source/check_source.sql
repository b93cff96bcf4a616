{# The source tables that this model reads, its own first. #}
{% macro source_tables() %}
    {% set opened = strata.run_state().get('source', {}).get('tables', {}) %}
    {% set tables = [] %}
    {% for id in model.depends_on.nodes %}
        {% if id not in opened %}
            {% do strata.refuse(this, 'this query is run by the source, which cannot see ' ~ id ~ '. Read only from source().') %}
        {% endif %}
        {% do tables.append(opened[id]) %}
    {% endfor %}
    {% if not tables %}
        {% do strata.refuse(this, 'the model reads no table. Select from a source().') %}
    {% endif %}
    {{ return(tables) }}
{% endmacro %}

{% macro mentions(sql, column) %}
    {% set code = strata.without_comments(sql) %}
    {{ return(modules.re.search('(?<!\\w)' ~ modules.re.escape(column.replace('"', '""')) ~ '(?!\\w)', code) is not none) }}
{% endmacro %}

{% macro check_source(tables, sql, last_landing) %}
    {% set source = strata.run_state().source %}
    {% if source.failure %}
        {% do strata.refuse(this, 'cannot read the source, ' ~ source.name ~ ': ' ~ source.failure | trim
            ~ '\nCheck that it is up, and check STRATA_SOURCE_HOST, _PORT, _USER, _DB and DBT_ENV_SECRET_SOURCE_PASSWORD.') %}
    {% endif %}
    {% if last_landing and last_landing.source not in [none, source.name] and not strata.is_on('source_moved') %}
        {% do strata.refuse(this, 'this history came from ' ~ last_landing.source ~ ', but the source is now ' ~ source.name ~ '.'
            ~ '\nTo start afresh, use a new warehouse: another STRATA_HOME on DuckDB, or another STRATA_PG_DB on Postgres.'
            ~ '\nIf it is the same database at a new address, run: strata build --source-moved') %}
    {% endif %}
    {% for table in tables %}
        {% set name = table.schema ~ '.' ~ table.name %}
        {% if not table.columns %}
            {% do strata.refuse(this, name ~ ' is not in ' ~ source.name ~ ', or the role may not read it.\n'
                ~ ('Restore the table, or grant select on it.' if strata.source_address()
                   else 'Set STRATA_SOURCE_HOST to name a source. In the reference project, make the demo with: strata generate')) %}
        {% endif %}
    {% endfor %}
    {% set own = tables[0] %}
    {% for column in own.declared if column not in own.columns and strata.mentions(sql, column) %}
        {% do strata.refuse(this, 'the column ' ~ column ~ ' is gone from ' ~ own.schema ~ '.' ~ own.name ~ ', or the role may not read it.'
            ~ '\nRestore it, or remove it from the stg and ods models. Old versions keep their values.') %}
    {% endfor %}
{% endmacro %}

{# stg keeps a column that it no longer lands, so the ODS would read it as null. #}
{% macro check_for_lost_columns(landed_columns, last_landing) %}
    {# Every ODS model holds words such as `key`, `ref` and `date` that name no column. #}
    {% set not_columns = "(?s)strata[.]versions[(].*|ref[(].*?[)]|strata[.]|(?: as |, ')[\\w ]+(?:[(][\\d, ]+[)])?'?[)]" %}
    {% for column in fromjson(last_landing.column_types if last_landing else '{}') if column not in landed_columns %}
        {% for ods in strata.children_of(model, 'history') if strata.mentions(modules.re.sub(not_columns, ' ', ods.raw_code), column) %}
            {% do strata.refuse(this, 'the column ' ~ column ~ ' is no longer landed, but ' ~ ods.name ~ ' still reads it.'
                ~ '\nRestore it, or remove it from that model too. Old versions keep their values.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{% macro warn_of_new_columns(table, sql, landed_columns) %}
    {% set new = [] %}
    {% for column in table.columns if column not in landed_columns and not strata.mentions(sql, column) %}
        {% do new.append(column) %}
    {% endfor %}
    {% if new %}
        {% do exceptions.warn(this.schema ~ '.' ~ this.identifier ~ ': ' ~ table.schema ~ '.' ~ table.name
            ~ ' has columns that are not loaded: ' ~ new | join(', ')
            ~ '. Add them to the stg and ods models, or to `leave_out` in the source\'s meta.') %}
    {% endif %}
{% endmacro %}
