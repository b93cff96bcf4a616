{# stg for an API entity. Batches arrive through `strata land`, so a build only keeps the table in step with the model. #}
{% materialization batches, default %}
    {% do strata.begin_model() %}
    {% set fields = model.config.meta.payloads.fields %}
    {% do strata.ensure_table(
        this, strata.stg_payload_columns(fields),
        not_null=['payload', '_position', '_load_ts', '_load_id'], distinct_text=['payload', '_compared']
    ) %}
    {% if not strata.is_dry_run() %}{% do strata.fill_new_fields(fields) %}{% endif %}
    {{ return(strata.commit_model('OK', strata.lookup_indexes(['_load_ts']))) }}
{% endmaterialization %}

{# A field that the model gained after a batch had landed is read from the payloads, or it would look null. #}
{% macro fill_new_fields(fields) %}
    {% set stored = 'table_name = ' ~ strata.literal(this.identifier) ~ ' and not is_archived' %}
    {% for landed in strata.fetch('select distinct column_types from ' ~ strata.audit('landings') ~ ' where ' ~ stored) %}
        {% set known = fromjson(landed.column_types) %}
        {% set batches = stored ~ ' and column_types = ' ~ strata.literal(landed.column_types) %}
        {% set assignments = ['is_delete = null'] if 'is_delete' in known and 'is_delete' not in fields else [] %}
        {% for name, path in fields.items() if known.get(name) != path %}
            {% do assignments.append(strata.quoted(name) ~ ' = ' ~ strata.field_text('payload', path)) %}
        {% endfor %}
        {% if assignments %}
            {% set in_batches = '_load_ts in (select load_ts from ' ~ strata.audit('landings') ~ ' where ' ~ batches ~ ')' %}
            {% do strata.change_rows(this, in_batches, assignments | join(', ')) %}
            {% do strata.change_rows(strata.audit('landings'), batches, 'column_types = ' ~ strata.literal(tojson(fields))) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
