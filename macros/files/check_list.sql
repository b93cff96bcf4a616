{# A view with `meta.list_key` is a lookup. A repeated key would count each joined row twice. #}
{% macro check_list(node) %}
    {% set key, list = node.config.meta.get('list_key'), strata.relation_of(node) %}
    {% if not key or strata.is_dry_run() %}{{ return('') }}{% endif %}
    {% set source = graph.sources[node.depends_on.nodes[0]] %}
    {% set stored = strata.stored_as(strata.relation_of(source)) %}
    {% if stored.comment.startswith('No files yet') %}{{ return('') }}{% endif %}
    {% set query %}
        select {{ key }} as key, count(*) as copies, string_agg(cast(entry as varchar), ' and ' order by entry)[:300] as entries
        from {{ list }} as entry
        group by {{ key }}
        order by key is not null, copies desc, key
        limit 1
    {% endset %}
    {% set worst = strata.fetch(query) | first %}
    {% if worst and worst.key is none %}
        {% set written = strata.fetch('select entry::varchar as entry from ' ~ strata.relation_of(source) ~ ' as entry where '
            ~ strata.trimmed(key) ~ ' is not null and ' ~ strata.whole_number(strata.trimmed(key)) ~ ' is null limit 1') %}
        {% do worst.update({'entries': written[0].entry[:300]} if written else {}) %}
    {% endif %}
    {% set problem = 'has no rows' if not worst
        else 'has a row whose ' ~ key ~ ' is not a whole number: ' ~ worst.entries if worst.key is none
        else 'gives ' ~ key ~ ' ' ~ worst.key ~ ' more than one meaning: ' ~ worst.entries if worst.copies > 1 %}
    {% if problem %}
        {% do strata.refuse(list, strata.stores().raw ~ '/' ~ source.config.meta.path ~ ' ' ~ problem
            ~ '.\nNothing was changed. Correct the file, then build again.') %}
    {% endif %}
{% endmacro %}
