{# Checks the files that a model reads, itself or through views, and returns what a change in its rows can come from:
   `months`, each with the row count and the fingerprint of its files, and `views`, checksums of the SQL in between. #}
{% macro open_inputs(node) %}
    {% set inputs = {'months': {}, 'views': []} %}
    {% for id in node.depends_on.nodes | sort %}
        {% if id in graph.sources %}
            {% do inputs.months.update(strata.open_files(graph.sources[id])) %}
        {% elif graph.nodes[id].config.materialized == 'file_view' %}
            {% set parent = strata.open_inputs(graph.nodes[id]) %}
            {% do strata.check_list(graph.nodes[id]) %}
            {% do inputs.months.update(parent.months) %}
            {% set stored = strata.stored_as(strata.relation_of(graph.nodes[id])) %}
            {% do inputs.views.extend(parent.views + [stored.comment, graph.nodes[id].checksum.checksum]) %}
        {% endif %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}

{# Points a source's `X_ext` view at its files, once in a run, and returns their months. #}
{% macro open_files(source) %}
    {% set opened = strata.run_state().setdefault('files', {}) %}
    {% if source.unique_id in opened %}{{ return(opened[source.unique_id]) }}{% endif %}

    {% set ext, store = strata.relation_of(source), strata.stores() %}
    {% set stored = strata.stored_as(ext) %}
    {% if strata.is_dry_run() and stored.type %}{{ return({}) }}{% endif %}

    {% set pattern = strata.pattern_in(store.raw, source.config.meta.path) %}
    {% set files = [] if strata.is_dry_run() else strata.find_files(source, store, pattern, stored.comment or '') %}
    {% if not files %}
        {% set read = {'sql': strata.no_rows(strata.declared_types(source)), 'months': {} } %}
    {% elif source.config.meta.path.endswith('.csv') %}
        {% set read = {'sql': strata.read_list(source, pattern, files[0]), 'months': {} } %}
    {% else %}
        {% set read = strata.read_months(source, pattern, files) %}
    {% endif %}

    {% set origin = 'No files yet' if not files else 'Demo files' if store.is_demo else 'Files of STRATA_RAW' %}
    {% do strata.replace_view(ext, read.sql, origin) %}
    {% do opened.update({source.unique_id: read.months}) %}
    {{ return(read.months) }}
{% endmacro %}

{# Only a demo store that was never filled may be empty. Any other would look as if every month had been removed. #}
{% macro find_files(source, store, pattern, origin) %}
    {% do strata.check_store('STRATA_RAW', store.raw) %}
    {% if not store.is_named and origin.startswith('Files of STRATA_RAW') and not strata.is_on('source_moved') %}
        {% do strata.refuse(this, 'this warehouse was built from STRATA_RAW, which is now unset, so nothing was changed.'
            ~ '\nSet it again. To use the demo files instead, run: strata build --select tag:taxi --source-moved') %}
    {% endif %}
    {% set files = strata.list_files(pattern) %}
    {% if not files and (
        store.is_named
        or (origin and not origin.startswith('No files yet'))
        or strata.fetch('select 1 from glob(' ~ strata.pattern_in(store.raw, '*/**') ~ ') limit 1')
    ) %}
        {% do strata.refuse(this, 'no file matches ' ~ store.raw ~ '/' ~ source.config.meta.path ~ ', so nothing was changed.\n'
            ~ ('Check STRATA_RAW, or put the files back.' if store.is_named else 'Set STRATA_RAW, or run: strata generate')) %}
    {% endif %}
    {{ return(files) }}
{% endmacro %}
