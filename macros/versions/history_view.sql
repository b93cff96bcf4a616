{# A view that is replaced in place, and only when it changes. dbt's own views are dropped with `cascade`
   on Postgres, which would take users' views with them. #}
{% materialization history_view, default %}
    {% set sql = strata.in_dialect(strata.unsampled(sql)) %}
    {% do strata.begin_model() %}
    {% if not strata.is_view_up_to_date(this, sql) %}
        {% call statement('main') %}
            create or replace view {{ this.render() }} as
            {{ sql }}
        {% endcall %}
    {% endif %}
    {{ return(strata.commit_model('OK', type='view')) }}
{% endmaterialization %}
