{# What only an API batch can get wrong. #}
{% macro check_batch(ods, scope) %}
    {% set landing = scope.landings[-1] %}
    {% if ods.snapshot_mode not in [landing.mode, 'none'] %}
        {{ return({
            'cause': "this batch was landed under snapshot_mode '" ~ landing.mode ~ "', and cannot speak for what '"
                ~ ods.snapshot_mode ~ "' would delete",
            'cure': 'Build once with the earlier mode in ' ~ model.original_file_path ~ '.',
        }) }}
    {% endif %}

    {# With no lock to wait for, `strata land` cannot see a batch that a build is just applying. #}
    {% if not strata.has_transactions() and strata.fetch('select 1 where ' ~ strata.instant(landing.fetched_at) ~ ' <= ' ~ strata.last_applied()) %}
        {{ return({'cause': 'this batch is no newer than one that is already applied', 'cure': 'Fetch its records again.'}) }}
    {% endif %}

    {% set query %}
        select _position, is_delete from {{ ods.stg }}
        where {{ scope.rows }} and lower(is_delete) not in ({{ strata.flag_texts(true) }}, {{ strata.flag_texts(false) }})
        order by _position
        limit 1
    {% endset %}
    {% for row in strata.fetch(query) %}
        {{ return({
            'cause': 'this load has a value in is_delete that is neither true nor false',
            'cure': 'The value is ' ~ tojson(row.is_delete[:80]) ~ ', in record ' ~ row._position ~ '. Use 1, 0, true or false.',
        }) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# A refused batch stays at the head of the queue, so each refusal says how to get past it. #}
{% macro ways_past_batch(ods, landing) %}
    {% set covering = {'full_table': 'of the whole table', 'window': 'for the same window', 'none': 'with the same keys'} %}
    {{ return('\nA later batch ' ~ covering[ods.snapshot_mode] ~ ' replaces this one, which was fetched at ' ~ landing.fetched_at
        ~ '.\nTo go on without it, run: strata set-aside ' ~ strata.shell_word(this.identifier) ~ ' ' ~ landing.load_id) }}
{% endmacro %}
