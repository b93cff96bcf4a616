"""Archiving and erasing in a project made by `strata init`: every Postgres type, awkward names and an API entity."""

import json

from support.own_project import new_project
from support.people import contents, everything
from test_own_database import SCHEMA, TYPES, fill_every_type

MODELS = {
    "stg/stg_members": "{{ strata.payloads(['id', 'name']) }}",
    "ods/ods_members": """
        with typed as (
            select cast(id as bigint) as id, name, {{ strata.payload_columns() }} from {{ ref('stg_members') }}
        )
        {{ strata.versions('typed', key='id') }}""",
    "seen": "{{ config(materialized='incremental', full_refresh=false) }} select 1 as n from {{ ref('ods_members') }}",
}
BIG_ID = 2**53 + 1


def test_values_of_every_type_survive_and_a_member_is_erased_from_every_batch(make_workspace, engine, tmp_path):
    own = new_project(make_workspace, tmp_path / "shop", engine, "removal", SCHEMA)
    fill_every_type(own)
    own.strata("add-source", "shop", "--table", "every_type", "--table", "order")
    for path, sql in MODELS.items():
        (own.project / "models" / f"{path}.sql").write_text(sql)

    def land(*names):
        records = [{"id": BIG_ID - 1, "name": "Bo"}, *({"id": BIG_ID, "name": name, "tags": [1]} for name in names)]
        own.strata("land", "members", "-", input="\n".join(map(json.dumps, records)))

    own.build()
    land("Secret Zero", "Secret One")
    land("Secret Two")
    for id, (name, (_, _, after)) in enumerate(TYPES.items(), start=1):
        own.edit_source(f'update every_type set "{name}" = %s where id = %s', [after, id])
    own.edit_source("""update "order" set id = 'b'""")
    own.build()
    land("Secret Three")
    before = contents(own, "stg", "ods")

    own.strata("archive", "--before", "2999-01-01", "--yes")
    assert own.value("select count(*) from ods.every_type") == len(TYPES)
    assert "payload.name Secret One Secret Two" in " ".join(own.strata("history", "members", BIG_ID).output.split())

    erased = own.strata("erase", "members", BIG_ID, "--yes").output
    assert "seen cannot be rebuilt" in erased and "the next batch brings it back" in erased
    assert "The source still has this row" in own.strata("erase", "order", "A", "1", "--yes").output
    left = everything(own)
    assert "Secret" not in left and str(BIG_ID) not in left and "secret-hash" not in left

    own.strata("archive", "--restore", "every_type", "--yes")
    after = contents(own, "stg", "ods")
    assert [name for name in ("stg.every_type", "ods.every_type") if after[name] != before[name]] == []

    # The row that the source still has comes back, with no past.
    own.build()
    assert own.query("select id, name from ods.members") == [(BIG_ID - 1, "Bo")]
    assert own.query('select id, _version from ods."order"') == [("b", 1)]
