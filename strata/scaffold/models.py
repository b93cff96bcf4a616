"""The SQL of a table's three models."""

from collections.abc import Collection, Mapping

from strata.scaffold.casts import TIMES, Cast
from strata.scaffold.plan import Plan
from strata.scaffold.quoting import identifier

LINE = 120


def stg_model(plan: Plan, keywords: Collection[str]) -> str:
    windows = plan.windows
    settings: dict[str, object] = {}
    if windows.buckets:
        settings = {"buckets": windows.buckets, "bucket_by": [plan.columns[name] for name in plan.key]}
    elif windows.range_of:
        settings = {"range_of": plan.columns[windows.range_of], "range_size": windows.range_size}
    items = [(identifier(name, keywords), identifier(alias, keywords)) for name, alias in plan.columns.items()]
    if windows.time:
        time, column = identifier(windows.time, keywords), plan.table.columns[windows.time]
        items.append((f"cast({time} as {TIMES[column.type]})" if column.is_domain else time, "event_ts"))
    selected = f"\n{select_list(items, '    ')}" if len(items) > 1 else f" {select_list(items, '')}"
    return (
        f"{macro_call('windows', [], settings)}\n\n"
        f"select{selected}\n"
        f"from {{{{ source({plan.source!r}, {plan.names.model!r}) }}}}\n"
    )


def ods_model(plan: Plan, keywords: Collection[str]) -> str:
    items = [
        (typed(alias, plan.casts.get(name), keywords), identifier(alias, keywords))
        for name, alias in plan.columns.items()
    ]
    return (
        "with typed as (\n\n"
        f"    select\n{select_list(items, '        ')},\n"
        "        {{ strata.load_columns() }}\n"
        f"    from {{{{ ref('stg_{plan.names.model}') }}}}\n\n"
        ")\n\n"
        f"{macro_call('versions', ['typed'], {'key': [plan.columns[name] for name in plan.key]})}\n"
    )


def current_model(plan: Plan) -> str:
    return f"{{{{ strata.current_rows(ref('ods_{plan.names.model}')) }}}}\n"


def typed(name: str, cast: Cast | None, keywords: Collection[str]) -> str:
    if cast and cast.has_years_bc:
        return f"{{{{ strata.cast_with_era({name!r}, {cast.type!r}) }}}}"
    return f"cast({identifier(name, keywords)} as {cast.type})" if cast else identifier(name, keywords)


def select_list(items: list[tuple[str, str]], indent: str) -> str:
    lines = []
    for value, alias in items:
        line = indent + (value if value == alias else f"{value} as {alias}")
        lines.append(line if len(line) < LINE else f"{indent}{value}\n{indent}    as {alias}")
    return ",\n".join(lines)


def macro_call(name: str, values: list[str], settings: Mapping[str, object]) -> str:
    """Jinja reads Python's way of writing strings, numbers and lists."""
    arguments = ", ".join([*map(repr, values), *(f"{setting}={value!r}" for setting, value in settings.items())])
    call = f"{{{{ strata.{name}({arguments}) }}}}"
    if len(call) <= LINE:
        return call
    lines = [f"    {value!r}," for value in values]
    for setting, value in settings.items():
        if isinstance(value, list):
            lines += [f"    {setting}=[", *(f"        {item!r}," for item in value), "    ],"]
        else:
            lines.append(f"    {setting}={value!r},")
    return "\n".join([f"{{{{ strata.{name}(", *lines, ") }}"])
