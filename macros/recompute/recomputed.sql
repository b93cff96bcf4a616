{# dds and dm: replaces the rows that changes in the inputs touch, and always ends equal to a rebuild. #}
{% materialization recomputed, default %}
    {% set sql = strata.in_dialect(strata.unsampled(sql)) %}
    {% set inputs = strata.model_inputs() %}
    {% do strata.begin_model(inputs | map(attribute='relation') | list) %}
    {% set by = model.config.meta.get('recompute_by') %}
    {% set indexes = strata.lookup_indexes([by] if by else []) %}
    {% if strata.is_dry_run() %}
        {% if not strata.columns_of_table(this) %}{% do strata.reset_derived_table(sql) %}{% endif %}
        {{ return(strata.commit_model('nothing loaded', indexes)) }}
    {% endif %}

    {% set last = strata.read_positions(inputs) %}
    {% set moved = inputs | selectattr('has_moved') | list %}
    {% set definition = local_md5(sql ~ by) %}
    {# The same query gives other columns once an input has gained or widened one. #}
    {% set columns = last and last.definition == definition and not should_full_refresh() and strata.columns_of_query(sql) %}
    {% set is_sound = columns and strata.columns_spelled_as(this, columns) == columns %}
    {% if is_sound and not moved %}
        {{ return(strata.commit_model('no input changed', indexes)) }}
    {% endif %}

    {% set last = strata.mark_unfinished_build(last) %}
    {% if is_sound and not by %}
        {% set build = strata.replace_rows(sql, 'true') %}
    {% else %}
        {% set build = (is_sound and strata.recompute_touched(sql, by, inputs)) or strata.rebuild(sql) %}
    {% endif %}
    {% do strata.record_build(build, last, inputs, definition) %}
    {{ return(strata.commit_model(build.mode ~ ': ' ~ build.recomputed ~ ' rows', indexes)) }}
{% endmaterialization %}
