{# The source's window_id, row_count and fingerprint for each window.

   Postgres stamps each row with the transaction that wrote it, and the stamps cost a third as much to hash as the
   columns. A window with the same stamps as last time has the same fingerprint, so audit.writes remembers the pair. #}
{% macro fingerprints_by_writes(query, stamped) %}
    {% set table_name = strata.literal(this.identifier) %}
    {% set remembered = strata.audit('writes') %}
    {% set basis = strata.literal(local_md5(strata.landing_definition(query) ~ query.rows ~ stamped.layout)) %}
    {% set stamps = strata.scratch_from_source('stamps', strata.fingerprints(dict(query, rows=stamped.rows), 'true', stamped.hash)) %}
    {% call statement() %}
        delete from {{ remembered }}
        where
            table_name = {{ table_name }}
            and not exists (
                select 1 from {{ stamps }} as now
                where
                    now.window_id = writes.window_id and now.row_count = writes.row_count
                    and now.fingerprint = writes.stamps and writes.basis = {{ basis }}
            )
    {% endcall %}

    {% set known = 'select window_id, row_count, fingerprint from ' ~ remembered ~ ' where table_name = ' ~ table_name %}
    {% set is_written = 'not exists (select 1 from (' ~ known ~ ') as known where known.window_id = now.window_id)' %}
    {% set written_windows = 'select window_id from ' ~ stamps ~ ' as now where ' ~ is_written %}
    {% set written = strata.fetch(written_windows) %}
    {% if written %}
        {% set is_most = written | length * 2 > strata.fetch('select count(*) as n from ' ~ stamps)[0].n %}
        {% set filter = 'true' if is_most else strata.in_windows(query, written | map(attribute='window_id') | list) %}
        {% set contents = strata.scratch_from_source('contents', strata.fingerprints(query, filter)) %}
        {% call statement() %}
            insert into {{ remembered }} (table_name, basis, window_id, row_count, stamps, fingerprint)
            select {{ table_name }}, {{ basis }}, now.window_id, now.row_count, now.fingerprint, contents.fingerprint
            from {{ stamps }} as now
            inner join {{ contents }} as contents on now.window_id = contents.window_id and now.row_count = contents.row_count
            where {{ is_written }}
        {% endcall %}
        {% for window in strata.fetch(written_windows ~ ' limit 1') %}
            {% do strata.refuse(this, 'two reads of the source disagree on the rows of window ' ~ window.window_id
                ~ ', so nothing was landed.\nCheck that the model and the source give the same rows on each read, then build again.') %}
        {% endfor %}
        {% do strata.drop_scratch(contents) %}
    {% endif %}
    {% do strata.drop_scratch(stamps) %}
    {{ return(strata.scratch('at_source', known)) }}
{% endmacro %}

{# The model's rows with their stamps, if only a write can change them: the model names columns of one table, and
   computes nothing. Otherwise none. #}
{% macro stamped_rows(query, table) %}
    {% set name = '"(?:[^"]|"")+"|[A-Za-z_]\\w*' %}
    {% set item = '(?i)\\s*(?:cast\\((%s) as (?:date|timestamp|timestamptz)\\)|(%s))(?:\\s+as\\s+(%s))?\\s*,' % (name, name, name) %}
    {% set parts = modules.re.fullmatch(
        '(?is)\\s*select\\s(.*)\\sfrom\\s+' ~ modules.re.escape(table.ext.render()) ~ '\\s*', strata.without_comments(query.rows)
    ) %}
    {% if not table.layout or query.is_watermark or not parts or modules.re.sub(item, '', parts[1] ~ ',') %}
        {{ return(none) }}
    {% endif %}

    {% set unsettled = {} %}
    {% for cast, plain, alias in modules.re.findall(item, parts[1] ~ ',') %}
        {% set column, landed = table.columns.get(strata.unquoted(cast or plain)), strata.unquoted(alias or cast or plain) %}
        {# Such as current_date. #}
        {% if not column %}{{ return(none) }}{% endif %}
        {% if landed in query.columns and strata.can_change_unwritten(column.data_type) %}
            {% do unsettled.update({landed: query.columns[landed]}) %}
        {% endif %}
    {% endfor %}
    {{ return({
        'rows': 'select ' ~ parts[1] ~ ', ' ~ strata.column_list(strata.stamp_columns()) ~ ' from ' ~ strata.stamped_table(table) ~ ' as stamped',
        'hash': strata.stamp_hash(unsettled),
        'layout': table.layout,
    }) }}
{% endmacro %}
