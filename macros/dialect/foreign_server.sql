{# Makes the server and the user mapping agree with the environment, and runs no DDL when they do. #}
{% macro ensure_foreign_server(address) %}
    {% set found = strata.fetch(
        "select exists (select from pg_foreign_data_wrapper where fdwname = 'postgres_fdw') as has_wrapper,"
        ~ " (select srvoptions from pg_foreign_server where srvname = 'strata_source') as options,"
        ~ " (select rolsuper from pg_roles where rolname = current_user) as is_superuser"
    )[0] %}
    {% if not found.has_wrapper and found.is_superuser %}
        {% call statement() %}create extension postgres_fdw{% endcall %}
    {% elif not found.has_wrapper or not (found.options or strata.fetch(
        "select 1 where has_foreign_data_wrapper_privilege('postgres_fdw', 'usage')"
    )) %}
        {% do exceptions.raise_compiler_error(
            'The warehouse reads its source through postgres_fdw, which this role cannot use. As a superuser, run:\n'
            ~ 'create extension if not exists postgres_fdw; grant usage on foreign data wrapper postgres_fdw to '
            ~ strata.quoted(target.user) ~ ';'
        ) %}
    {% endif %}

    {% set session = [] %}
    {% for name, value in dict(strata.postgres_text_settings(), **strata.postgres_scan_settings()).items() %}
        {% do session.append('-c ' ~ name ~ '=' ~ value) %}
    {% endfor %}
    {% set wanted = {
        'host': address.host, 'port': address.port, 'dbname': address.dbname,
        'connect_timeout': '5', 'fetch_size': '10000', 'options': session | join(' '),
    } %}
    {% if found.options is none %}
        {% call statement() %}create server strata_source foreign data wrapper postgres_fdw{% endcall %}
    {% endif %}
    {% set options = {} %}
    {% for option in found.options or [] %}{% do options.update([option.split('=', 1)]) %}{% endfor %}
    {% for name, value in wanted.items() if options.get(name) != value %}
        {% call statement() %}
            alter server strata_source options ({{ 'set' if name in options else 'add' }} {{ name }} {{ strata.literal(value) }})
        {% endcall %}
    {% endfor %}
    {% do strata.ensure_user_mapping(address.user) %}
{% endmacro %}

{# The password is only ever a bound parameter, which dbt neither logs nor saves. profiles.yml says why it is in `sslkey`. #}
{% macro ensure_user_mapping(user) %}
    {% set password = adapter.config.credentials.sslkey or '' %}
    {% set mappings = adapter.add_query(
        "select umoptions from pg_user_mappings where srvname = 'strata_source' and usename = current_user"
    )[1].fetchall() %}
    {% if mappings != [(['user=' ~ user, 'password=' ~ password],)] %}
        {% do adapter.add_query(
            'drop user mapping if exists for current_user server strata_source;'
            ~ ' create user mapping for current_user server strata_source options (user %s, password %s)',
            bindings=[user, password]
        ) %}
    {% endif %}
{% endmacro %}
