{# The layers are the schemas `stg`, `ods`, `dds` and `dm`, with no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{ return(custom_schema_name or target.schema) }}
{% endmacro %}

{# Model names are unique in a project, so `stg_bookings` and `ods_bookings` lose their prefix only here. #}
{% macro generate_alias_name(custom_alias_name, node) %}
    {{ return(custom_alias_name or modules.re.sub('^(stg|ods)_', '', node.name)) }}
{% endmacro %}

{% macro generate_database_name(custom_database_name, node) %}
    {% set is_view = node and node.resource_type == 'model' and node.config.materialized in ['view', 'history_view'] %}
    {{ return(custom_database_name or (strata.view_database(target.database) if is_view else target.database)) }}
{% endmacro %}

{# Postgres cuts a name at 63 bytes in silence, which could make two long names one. #}
{% macro short_name(name) %}
    {% if name.encode() | length <= 63 %}
        {{ return(name) }}
    {% endif %}
    {{ return(name.encode()[:54].decode(errors='ignore') ~ '_' ~ local_md5(name)[:8]) }}
{% endmacro %}

{% macro relation_of(node) %}
    {{ return(api.Relation.create(node.database, node.schema, node.get('identifier') or node.alias)) }}
{% endmacro %}
