{% macro rebuild(sql) %}
    {# With no transaction, a query that fails must do so before the table is emptied. #}
    {% set computed = strata.scratch('rebuilt', sql) if not strata.has_transactions() and strata.columns_of_table(this) %}
    {% set columns = strata.reset_derived_table(sql) %}
    {% call statement('main') %}{{ strata.insert_statement(this, columns, 'select * from ' ~ computed if computed else sql) }}{% endcall %}
    {% if computed %}{% do strata.drop_scratch(computed) %}{% endif %}
    {% do strata.analyze_if_grown(this, none) %}
    {% set recomputed = strata.fetch('select count(*) as n from ' ~ this.render())[0].n %}
    {{ return({'mode': 'rebuild', 'recomputed': recomputed, 'is_changed': true, 'has_changes': false}) }}
{% endmacro %}

{# Leaves the table empty, with exactly the query's columns, and returns them. #}
{% macro reset_derived_table(sql) %}
    {% set columns = strata.columns_of_query(sql) %}
    {% set existing = strata.columns_spelled_as(this, columns) %}
    {% do strata.reset_change_log(columns) %}
    {% do strata.ensure_table(this, columns, existing=existing) %}
    {% for name, type in existing.items() %}
        {% if name not in columns %}
            {% call statement() %}alter table {{ this.render() }} drop column {{ strata.quoted(name) }}{% endcall %}
        {% elif columns[name] != type %}
            {% do strata.change_column_type(this, name, columns[name], keep_values=false) %}
        {% endif %}
    {% endfor %}
    {% if existing %}{% do strata.empty_table(this) %}{% endif %}
    {% if strata.is_dry_run() %}
        {# Whatever was recorded of a table of this name, the next build must fill this one. #}
        {% do strata.change_rows(strata.audit('builds'), 'table_name = ' ~ strata.literal(this.schema ~ '.' ~ this.identifier), 'definition = null') %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}
