"""A project made by `strata init`, with a source and a warehouse of its own."""


def new_project(make_workspace, folder, engine, name, source_sql):
    workspace = make_workspace(engine, name=name, project=folder)
    workspace.strata("init", folder)
    workspace.edit_source(source_sql)
    return workspace
