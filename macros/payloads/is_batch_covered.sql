{# Whether later batches say all that a refused one would have: of its window, and of each record outside it. #}
{% macro is_batch_covered(ods, landing, later_landings) %}
    {% if ods.snapshot_mode == 'full_table' %}
        {{ return('full_table' in later_landings | map(attribute='mode')) }}
    {% endif %}

    {% set time = ods.snapshot_time_column if landing.window_start %}
    {% if time %}
        {% set covered = namespace(until=landing.window_start) %}
        {% for later in later_landings | selectattr('window_start') | sort(attribute='window_start') %}
            {% if later.window_start <= covered.until < later.window_end %}{% set covered.until = later.window_end %}{% endif %}
        {% endfor %}
        {% if covered.until < landing.window_end %}{{ return(false) }}{% endif %}
    {% endif %}

    {% set later_loads = [] %}
    {% for later in later_landings %}{% do later_loads.append(strata.instant(later.load_ts)) %}{% endfor %}
    {# The stg texts are compared, because a refused batch may hold a value that cannot be cast. #}
    {% set query %}
        select 1 from {{ ods.stg }} as refused
        where
            _load_ts = {{ strata.instant(landing.load_ts) }}
            {%- if time and time in strata.columns_of_table(ods.stg) %}
            {%- set instant = strata.to_timestamptz(strata.quoted(time)) %}
            and case
                when {{ strata.misfit(strata.quoted(time), 'timestamptz', [none]) }} then false
                else coalesce({{ instant }} < {{ strata.instant(landing.window_start) }} or {{ instant }} >= {{ strata.instant(landing.window_end) }}, true)
            end
            {%- endif %}
            and not exists (
                select 1 from {{ ods.stg }} as later
                where later._load_ts in ({{ later_loads | join(', ') }}) and {{ strata.same_key(ods.key, 'later', 'refused') }}
            )
        limit 1
    {% endset %}
    {{ return(not strata.fetch(query)) }}
{% endmacro %}
