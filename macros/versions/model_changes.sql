{# A model may widen a column, but no stored value may change. #}
{% macro retype_history(name, old_type, new_type) %}
    {% set column = strata.quoted(name) %}
    {% set lossy %}
        select 1 from {{ this.render() }}
        where cast(cast({{ column }} as {{ new_type }}) as {{ old_type }}) <> {{ column }}
        limit 1
    {% endset %}
    {% if strata.fetch(lossy) %}
        {% do strata.refuse(this, 'the model now makes ' ~ name ~ ' ' ~ new_type ~ ', which would alter values stored as '
            ~ old_type ~ '.\nChoose a type that holds them all, or select it under a new name.') %}
    {% endif %}
    {% set is_kept = strata.can_retype(old_type, new_type) %}
    {% if not is_kept and strata.fetch('select 1 from ' ~ this.render() ~ ' where ' ~ column ~ ' is not null limit 1') %}
        {% do strata.refuse(this, 'Iceberg cannot change ' ~ name ~ ' from ' ~ old_type ~ ' to ' ~ new_type
            ~ '.\nPut the old type back, or select it under a new name.') %}
    {% endif %}
    {# Postgres cannot change a type under a view. The view's own model makes it again. #}
    {% for view in strata.children_of(model, 'history_view') %}
        {% call statement() %}drop view if exists {{ strata.relation_of(view) }}{% endcall %}
    {% endfor %}
    {% do strata.change_column_type(this, name, new_type, keep_values=is_kept) %}
{% endmacro %}

{# `_version` counts each key's versions, so a new key must tell the stored rows apart just as the old one did. #}
{% macro check_rekeyed_history(key) %}
    {% set last_key %}
        select key_columns from {{ strata.audit('loads') }}
        where table_name = {{ strata.literal(this.identifier) }} and key_columns is not null
        order by fetched_at desc
        limit 1
    {% endset %}
    {% for load in strata.fetch(last_key) if fromjson(load.key_columns) | sort != key | sort %}
        {% set old_key = fromjson(load.key_columns) %}
        {% set counts %}
            {% for columns in [old_key, key, (old_key + key) | unique(true) | list] %}
                {{ 'union' if not loop.first }}
                select count(*) as keys from (
                    select distinct {{ strata.column_list(columns) }} from {{ this.render() }}
                    where true {%- for name in columns %} and {{ strata.quoted(name) }} is not null{% endfor %}
                ) as keyed
            {% endfor %}
        {% endset %}
        {% if strata.fetch(counts) | length > 1 %}
            {% do strata.refuse(this, 'its history is keyed by (' ~ old_key | join(', ') ~ '), and does not fit the new key (' ~ key | join(', ') ~ ').'
                ~ '\nPut the old key back. Or give the stg and ods models new names, which starts a new history beside this one.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# A table that was dropped is made again from stg, by applying every load once more. #}
{% macro forget_applied_loads() %}
    {% set is_own = 'table_name = ' ~ strata.literal(this.identifier) %}
    {# A row that no build wrote is a batch that the user set aside. #}
    {% do strata.change_rows(strata.audit('loads'), is_own ~ ' and invocation_id is not null') %}
    {% do strata.change_rows(strata.audit('moves'), is_own) %}
    {# The new versions may differ and still carry the old times, so the models that read them must rebuild. #}
    {% set reads_it = 'strpos(inputs, ' ~ strata.literal(tojson(this.schema ~ '.' ~ this.identifier)) ~ ') > 0' %}
    {% do strata.change_rows(strata.audit('builds'), reads_it, 'definition = null') %}
{% endmacro %}
