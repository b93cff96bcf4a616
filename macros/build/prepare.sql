{# The on-run-start hook. It makes what models share, because two threads cannot both create one table. #}
{% macro prepare() %}
    {% if execute and flags.WHICH in ['build', 'run', 'test', 'run-operation'] %}
        {% set children = {} %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' %}
            {% for parent in node.depends_on.nodes %}
                {% do children.setdefault(parent, []).append(node) %}
            {% endfor %}
        {% endfor %}
        {% do graph.update({'strata': {'children': children}}) %}

        {% do strata.begin_transaction(strata.audit('loads'), []) %}
        {% do strata.take_turn() %}
        {% do strata.create_audit_tables() %}
        {% do strata.open_source() %}
        {% do adapter.commit() %}
    {% endif %}
    {{ return('') }}
{% endmacro %}

{# What prepare() found out. `graph` is the one object that dbt hands to every model of a run. #}
{% macro run_state() %}
    {% if 'strata' not in graph %}
        {% do exceptions.raise_compiler_error(
            'strata has not prepared this run. Add this line to dbt_project.yml:\n'
            ~ 'on-run-start: "{' ~ '{ strata.prepare() }' ~ '}"'
        ) %}
    {% endif %}
    {{ return(graph.strata) }}
{% endmacro %}

{% macro children_of(node, materialized) %}
    {% set children = strata.run_state().children.get(node.unique_id, []) %}
    {{ return(children | selectattr('config.materialized', '==', materialized) | list) }}
{% endmacro %}
