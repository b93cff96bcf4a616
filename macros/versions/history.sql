{# ods: applies the loads that wait in stg, oldest first. It only ever inserts, whatever flags dbt is given. #}
{% materialization history, default %}
    {% set sql = strata.unsampled(sql) %}
    {% do strata.begin_model() %}
    {% set ods = strata.ensure_ods_table(sql) %}
    {% set pending = [] if strata.is_dry_run() else strata.pending_landings(ods.stg, this) %}
    {% do strata.undo_unfinished_loads(ods.stg, pending) %}
    {% set is_sparing = ods.is_payload and pending and strata.spare_memory_for_batches(ods, pending) %}

    {# A refused load stays in stg. Once a later load speaks for the same rows, it no longer blocks the queue. #}
    {% set set_aside = [] %}
    {% for landing in pending %}
        {% set later = pending[loop.index:] %}
        {# The flag speaks of the source as it is now. An earlier purge may have been a fault. #}
        {% if strata.option_names('allow_mass_delete', this) and not strata.is_overruled(ods, landing, later) %}
            {% do strata.allow_mass_delete(landing) %}
        {% endif %}
        {% set refusal = strata.apply_load(ods, landing, set_aside) %}
        {% if not refusal %}
            {% do set_aside.clear() %}
        {% elif strata.is_overruled(ods, landing, later) %}
            {% do set_aside.append(dict(landing, note='set aside: ' ~ refusal.cause)) %}
        {% else %}
            {% if is_sparing %}{% do strata.set_memory_limit() %}{% endif %}
            {% do strata.refuse(this, refusal.cause ~ ', so it was not applied.\n' ~ refusal.cure
                ~ (strata.ways_past_batch(ods, landing) if ods.is_payload else '')) %}
        {% endif %}
    {% endfor %}
    {% if is_sparing %}{% do strata.set_memory_limit() %}{% endif %}

    {% set indexes = {'latest': strata.column_list(ods.key) ~ ', fetched_at desc'} %}
    {% do indexes.update(strata.lookup_indexes(['fetched_at'] + ([] if ods.is_payload else ['_window']))) %}
    {{ return(strata.commit_model('loads applied: ' ~ pending | length, indexes)) }}
{% endmaterialization %}
