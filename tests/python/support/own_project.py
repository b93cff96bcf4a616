"""A project made by `strata init`, with a source and a warehouse of its own."""

import subprocess


def new_project(make_workspace, folder, engine, name, source_sql):
    workspace = make_workspace(engine, name=name, project=folder)
    workspace.strata("init", folder)
    workspace.edit_source(source_sql)
    return workspace


def commit_all(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in ["init", "--initial-branch=main"], ["add", "."], ["commit", "--message", "Start"]:
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
