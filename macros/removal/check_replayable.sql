{# A new ODS table is made from every load in stg, so none of its history may be in an archive. #}
{% macro check_replayable(stg) %}
    {% set query %}
        select 1 from {{ strata.audit('archives') }}
        where is_live and table_name in (
            {{ strata.literal(stg.schema ~ '.' ~ stg.identifier) }}, {{ strata.literal(this.schema ~ '.' ~ this.identifier) }}
        )
    {% endset %}
    {% if strata.fetch(query) %}
        {% do strata.refuse(this, 'the table has to be made from all of its loads, but some of its history is archived.'
            ~ '\nRun: strata archive --restore ' ~ this.identifier ~ '\nThen build again.') %}
    {% endif %}
{% endmacro %}
