"""What a Postgres source says of its own tables."""

from dataclasses import dataclass
from typing import Any

from psycopg2.extensions import cursor as Cursor

# A domain counts as the type that it is built on, however deep.
TABLES = """
    with recursive base_types as (
        select oid, oid as base, -1 as modifier from pg_type where typtype <> 'd'
        union all
        select domains.oid, base_types.base, greatest(domains.typtypmod, base_types.modifier)
        from pg_type as domains
        inner join base_types on domains.typbasetype = base_types.oid
    ),

    columns as (
        select
            attrelid,
            json_agg(json_build_object(
                'name', attname,
                'type', format_type(base, null),
                'sized_type', format_type(base, greatest(atttypmod, modifier)),
                'is_domain', base <> atttypid,
                'is_required', attnotnull,
                'is_readable', has_column_privilege(attrelid, attnum, 'select'),
                'default', coalesce(pg_get_expr(adbin, adrelid), ''),
                'comment', col_description(attrelid, attnum)
            ) order by attnum) as columns
        from pg_attribute
        inner join base_types on atttypid = base_types.oid
        left join pg_attrdef on attrelid = adrelid and attnum = adnum
        where attnum > 0 and not attisdropped and attrelid in (select oid from pg_class where relnamespace = %(schema)s)
        group by attrelid
    )

    select
        relname,
        relkind,
        relispartition,
        obj_description(pg_class.oid, 'pg_class'),
        coalesce(columns.columns, '[]'),
        (
            select coalesce(json_agg(array(
                select attname
                from unnest(indkey) with ordinality as parts (number, place)
                inner join pg_attribute on attrelid = indrelid and attnum = number
                where place <= indnkeyatts
                order by place
            ) order by indisprimary desc, indnkeyatts, indexrelid), '[]')
            from pg_index
            where indrelid = pg_class.oid and indisunique and indisvalid and indpred is null and indexprs is null
        )
    from pg_class
    left join columns on pg_class.oid = columns.attrelid
    where relnamespace = %(schema)s and relkind in ('r', 'p', 'v', 'm', 'f')
    order by relname
"""
KINDS = {"r": "table", "p": "table", "v": "view", "m": "materialized view", "f": "foreign table"}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    sized_type: str
    is_domain: bool
    is_required: bool
    is_readable: bool
    default: str
    comment: str | None


@dataclass(frozen=True)
class Table:
    schema: str
    name: str
    kind: str
    is_partition: bool
    comment: str | None
    columns: dict[str, Column]
    unique_keys: list[list[str]]
    """The primary key comes first."""


def fetch(cursor: Cursor, sql: str, parameters: dict[str, object] | None = None) -> list[Any]:
    cursor.execute(sql, parameters)
    return cursor.fetchall()


def read_schemas(cursor: Cursor) -> dict[str, int]:
    """The schemas that the role may use, each with its oid."""
    query = """
        select nspname, oid from pg_namespace
        where nspname !~ '^pg_|^information_schema$' and has_schema_privilege(oid, 'usage')
        order by nspname
    """
    return dict(fetch(cursor, query))


def read_tables(cursor: Cursor, schema: str, oid: int) -> dict[str, Table]:
    return {
        name: Table(schema, name, KINDS[kind], is_partition, comment, {c["name"]: Column(**c) for c in columns}, keys)
        for name, kind, is_partition, comment, columns, keys in fetch(cursor, TABLES, {"schema": oid})
    }


def read_keywords(cursor: Cursor) -> set[str]:
    return {word for [word] in fetch(cursor, "select word from pg_get_keywords() where catcode <> 'U'")}
