{# The tables that the model reads. A view on an ODS table stands for that table. #}
{% macro model_inputs() %}
    {% set inputs = {} %}
    {% for id in model.depends_on.nodes %}
        {% set node = graph.nodes.get(id) or graph.sources[id] %}
        {% if node.config.materialized == 'history_view' and node.depends_on.nodes | length == 1 %}
            {% set node = graph.nodes[node.depends_on.nodes[0]] %}
        {% endif %}
        {% set relation = strata.relation_of(node) %}
        {% do inputs.update({node.unique_id: {
            'name': relation.schema ~ '.' ~ relation.identifier,
            'relation': relation,
            'kind': node.config.materialized,
            'key': node.config.meta.get('versions', {}).get('key'),
        } }) %}
    {% endfor %}
    {{ return(inputs.values() | list) }}
{% endmacro %}

{% macro last_build(name) %}
    select * from {{ strata.audit('builds') }} where table_name = {{ strata.literal(name) }} order by build_no desc limit 1
{% endmacro %}

{# Returns the model's last build. Each input gains where it stood then, where it stands now, and whether
   what lies between is known. An input that strata cannot follow always counts as moved. #}
{% macro read_positions(inputs) %}
    {% set last = strata.fetch(strata.last_build(this.schema ~ '.' ~ this.identifier)) | first or none %}
    {% set seen = fromjson(last.inputs) if last else {} %}
    {% for input in inputs %}
        {% set before = seen.get(input.name) %}
        {% if input.kind == 'history' %}
            {% set query %}
                select max(fetched_at) as newest from {{ strata.audit('loads') }}
                where table_name = {{ strata.literal(input.relation.identifier) }} and inserted + updated + deleted > 0
            {% endset %}
            {% set newest = strata.fetch(query)[0].newest %}
            {% set now = newest.astimezone(modules.pytz.utc) | string if newest else 'empty' %}
            {% set is_known = before not in [none, 'empty'] and now != 'empty' and before <= now %}
        {% elif input.kind == 'recomputed' %}
            {% set build = strata.fetch(strata.last_build(input.name)) | first or {} %}
            {% set now = build.get('changed_no', 0) %}
            {% set is_known = build.has_changes and before == now - 1 %}
        {% elif input.kind == 'seed' %}
            {% set now = local_md5(strata.fetch('select * from ' ~ input.relation) | map('string') | sort | join) %}
        {% else %}
            {% set now = invocation_id %}
        {% endif %}
        {% do input.update({'before': before, 'now': now, 'has_moved': before != now, 'is_known': is_known is true}) %}
    {% endfor %}
    {{ return(last) }}
{% endmacro %}

{# `changed_no` counts the builds that changed a row, so readers skip those that did not. #}
{% macro record_build(build, last, inputs, definition) %}
    {% set last = last or {'build_no': 0, 'changed_no': 0} %}
    {% do strata.record('builds', {
        'table_name': this.schema ~ '.' ~ this.identifier,
        'build_no': last.build_no + 1,
        'built_at': strata.now_after(),
        'load_id': strata.load_id(),
        'mode': build.mode,
        'recomputed': build.recomputed,
        'changed_no': last.changed_no + (1 if build.is_changed else 0),
        'has_changes': build.has_changes if build.is_changed else last.has_changes,
        'inputs': tojson(dict(zip(inputs | map(attribute='name'), inputs | map(attribute='now')))),
        'definition': definition,
    }) %}
{% endmacro %}
