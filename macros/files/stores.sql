{# STRATA_RAW and STRATA_LAKE, as strata's DuckDB plugin resolved them. #}
{% macro stores() %}
    {% set found = strata.fetch("select getvariable('stores') as stores")[0].stores %}
    {% if not found %}
        {% do strata.refuse(this, 'files are read through a plugin that the profile lacks.\nAdd `- module: strata.duckdb_plugin` to its `plugins`.') %}
    {% endif %}
    {{ return(fromjson(found)) }}
{% endmacro %}

{% macro check_store(variable, location) %}
    {% if '://' in location and not modules.re.fullmatch('s3://[^/?@]+[^?]*', location) %}
        {# The value is not shown, because a URL may hold a key. #}
        {% do strata.refuse(this, variable ~ ' is neither a folder nor a plain s3:// URL.\nSet it to one, such as s3://bucket/prefix.') %}
    {% endif %}
{% endmacro %}

{# A pattern below a folder whose own name stays text, even if it holds `*` or `[`. #}
{% macro pattern_in(folder, pattern) %}
    {{ return(strata.literal(modules.re.sub('([*?[])', '[\\1]', folder) ~ '/' ~ pattern)) }}
{% endmacro %}

{# A store dates a file to the second. Once that second is over, no later write can get the same date. #}
{% macro list_files(pattern) %}
    {% set query %}
        select
            filename as name,
            size,
            epoch(last_modified) as modified,
            epoch_ms(last_modified) + 1100 - {{ (strata.now_after().timestamp() * 1000) | int }} as wait_ms
        from read_blob({{ pattern }})
        order by filename
    {% endset %}
    {% set files = strata.fetch(query) %}
    {# A date far ahead is a wrong clock, and not a write in progress. #}
    {% set waits = files | map(attribute='wait_ms') | select('>', 0) | select('<', 3000) | list %}
    {% if waits %}{% do strata.fetch('select sleep_ms(' ~ waits | max ~ ')') %}{% endif %}
    {{ return(files) }}
{% endmacro %}

{# DuckDB takes each name in a list for a pattern too. #}
{% macro file_list(names) %}
    {% set items = [] %}
    {% for name in names %}{% do items.append(strata.literal(modules.re.sub('([*?[])', '[\\1]', name))) %}{% endfor %}
    {{ return('[' ~ items | join(', ') ~ ']') }}
{% endmacro %}
