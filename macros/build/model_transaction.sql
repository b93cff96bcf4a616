{# A model's rows and its audit rows are written between these two macros, in one transaction. #}
{% macro begin_model(inputs=[]) %}
    {% do strata.run_state() %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do strata.begin_transaction(this, inputs) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}
{% endmacro %}

{% macro commit_model(message, indexes={}, type='table') %}
    {% set relation = this.incorporate(type=type) %}
    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=true) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {% do strata.ensure_indexes(relation, indexes) %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {% do store_raw_result('main', message=message, code='OK', rows_affected=none) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{# The indexes for a model's `meta.lookups`: the columns by which later models find its rows. #}
{% macro lookup_indexes(more_columns=[]) %}
    {% set indexes = {} %}
    {% for name in more_columns + model.config.meta.get('lookups', []) %}
        {% do indexes.update({name.strip('_'): strata.quoted(name)}) %}
    {% endfor %}
    {{ return(indexes) }}
{% endmacro %}
