{# Whether a relation is a `table` or a `view`, with a view's comment. One that does not exist has no type. #}
{% macro stored_as(relation) %}
    {% set place = 'database_name = ' ~ strata.literal(relation.database) ~ ' and schema_name = ' ~ strata.literal(relation.schema) %}
    {% set query %}
        select 'view' as type, comment from duckdb_views() where {{ place }} and view_name = {{ strata.literal(relation.identifier) }}
        union all
        select 'table', null from duckdb_tables() where {{ place }} and table_name = {{ strata.literal(relation.identifier) }}
    {% endset %}
    {{ return(strata.fetch(query) | first or {'type': none, 'comment': none}) }}
{% endmacro %}

{# Creating a view lists the files behind it, so its comment holds a checksum and an unchanged view is left alone. #}
{% macro replace_view(relation, sql, description, parents=[]) %}
    {% set stored, comment = strata.stored_as(relation), description ~ '. ' ~ local_md5(sql ~ parents) %}
    {% if stored.comment != comment %}
        {% call statement() %}
            {% if stored.type == 'table' %}drop table {{ relation.render() }};{% endif %}
            create or replace view {{ relation.render() }} as
            {{ sql }}
            ;
            comment on view {{ relation.render() }} is {{ strata.literal(comment) }}
        {% endcall %}
    {% endif %}
{% endmacro %}

{# Makes `relation` an empty table with these columns, whatever it was. #}
{% macro replace_table(relation, columns) %}
    {% set stored = strata.stored_as(relation) %}
    {% call statement() %}
        {% if stored.type %}drop {{ stored.type }} {{ relation.render() }};{% endif %}
        create table {{ relation.render() }} as {{ strata.no_rows(columns) }}
    {% endcall %}
{% endmacro %}

{% macro has_columns(relation, columns) %}
    {{ return(
        strata.stored_as(relation).type == 'table'
        and strata.columns_of_query('from ' ~ relation.render()).items() | list == columns.items() | list
    ) }}
{% endmacro %}

{% macro no_rows(columns) %}
    {% set fields = [] %}
    {% for name, type in columns.items() %}{% do fields.append('cast(null as ' ~ type ~ ') as ' ~ strata.quoted(name)) %}{% endfor %}
    {{ return('select ' ~ fields | join(', ') ~ ' where false') }}
{% endmacro %}
