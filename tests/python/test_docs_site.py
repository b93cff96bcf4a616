"""The docs site: what it describes, and how it behaves in a real browser."""

import json
import re
import shutil
import socket

import pytest
from playwright.sync_api import expect, sync_playwright
from support.workspace import REPO

LAYERS = ["stg", "ods", "dds", "dm"]


@pytest.fixture(scope="module")
def warehouse(make_workspace):
    workspace = make_workspace("duckdb")
    workspace.use_demo_source()
    workspace.strata("generate", "--days", 3, "--scale", 0.1)
    workspace.build("--resource-type", "seed", "--resource-type", "model")
    return workspace


@pytest.fixture(scope="module")
def address(warehouse):
    with warehouse.start("strata", "docs", "--port", 0) as server:
        try:
            line = server.stdout.readline()
            assert line.startswith("Serving"), line + server.stdout.read()
            yield re.search(r"http://127\.0\.0\.1:\d+", line)[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def manifest(warehouse, address):
    return json.loads((warehouse.folder / "target" / "manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]


@pytest.fixture
def page():
    """A page in Chromium. The test fails if it logs an error, or asks for anything that is not on this machine."""
    chromium = shutil.which("chromium") or pytest.skip("needs `chromium` on PATH")
    problems = []

    def keep_local(route):
        if route.request.url.startswith(("http://127.0.0.1:", "file:")):
            route.continue_()
        else:
            problems.append(f"asked for {route.request.url}")
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1500, "height": 1300})
        page.route("**/*", keep_local)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        yield page
        browser.close()
    assert problems == []


def says_something(entry):
    return len(entry.get("description", "").split()) >= 3


def test_every_table_and_column_in_the_catalog_is_described(warehouse, manifest):
    catalog = json.loads((warehouse.folder / "target" / "catalog.json").read_text())
    built = catalog["nodes"] | catalog["sources"]
    faults = []
    for name, node in (manifest["nodes"] | manifest["sources"]).items():
        if node["resource_type"] not in ("model", "seed", "source"):
            continue
        described = {column for column, entry in node["columns"].items() if says_something(entry)}
        faults += [] if says_something(node) else [f"{name} has no description"]
        # Files, and models that dbt writes into their readers, are in no catalog.
        if "external_location" in node.get("meta", {}) or node["config"].get("materialized") == "ephemeral":
            continue
        stored = set(built.get(name, {"columns": []})["columns"])
        faults += [f"{name}.{column} has no description" for column in sorted(stored - described)]
        faults += [f"{name}.{column} is described but does not exist" for column in sorted(described - stored)]
    assert faults == []


def test_every_singular_test_is_described(manifest):
    tests = [node for node in manifest["nodes"].values() if node["path"].endswith(".sql")]
    singular = [node for node in tests if node["resource_type"] == "test" and "test_metadata" not in node]
    assert singular
    assert [node["name"] for node in singular if not says_something(node)] == []


def test_every_macro_and_argument_is_described(manifest):
    faults = []
    for macro in manifest["macros"].values():
        if macro["package_name"] != "strata":
            continue
        faults += [] if says_something(macro) else [macro["name"]]
        faults += [
            f"{macro['name']}({argument['name']})"
            for argument in macro["arguments"]
            # dbt gives each materialization this argument.
            if argument["name"] != "supported_languages" and not (argument["type"] and argument["description"])
        ]
    assert faults == []


def test_each_mart_states_its_grain_and_a_query_that_gives_rows(warehouse, models):
    marts = [model for model in models if model["schema"] == "dm"]
    assert [mart["name"] for mart in marts if "grain" not in mart["description"].lower()] == []
    for mart in marts:
        query = re.search(r"```sql\n(.*?)```", mart["description"], re.S)
        assert query and warehouse.query(query[1]), mart["name"]


def test_lineage_is_whole_and_each_layer_has_its_own_colour(manifest, models):
    def reached(name, edges):
        return {name}.union(*(reached(other, edges) for other in edges[name]))

    marts = {model["unique_id"] for model in models if model["schema"] == "dm"}
    # An API has no table to name as a source, so its lineage starts at the table that its batches land in.
    origins = {
        *manifest["sources"],
        *(model["unique_id"] for model in models if model["config"]["materialized"] == "batches"),
    }
    for mart in marts:
        assert reached(mart, manifest["parent_map"]) & origins, mart
    for name, source in manifest["sources"].items():
        assert source["source_name"] == "audit" or reached(name, manifest["child_map"]) & marts, name

    colours = {(model["fqn"][1], model["docs"]["node_color"]) for model in models}
    assert sorted(layer for layer, colour in colours if colour) == sorted(LAYERS)
    assert len({colour for _, colour in colours}) == len(LAYERS)


def test_the_front_page_links_only_to_what_exists(manifest):
    links = re.findall(r"\(#!/(?:model|source|macro)/(.*?)\)", (REPO / "site" / "overview.md").read_text())
    assert links
    assert set(links) <= {*manifest["nodes"], *manifest["sources"], *manifest["macros"]}


def test_a_reader_finds_a_model_reads_its_columns_and_opens_the_lineage(page, address, tmp_path):
    page.goto(address)
    expect(page.get_by_role("heading", name="Start here: follow a booking")).to_be_visible()
    page.screenshot(path=tmp_path / "front.png")

    page.get_by_placeholder("Search for models...").fill("sales_report")
    page.locator(".result h4").filter(has_text=re.compile(r"^\s*sales_report\s+model")).click()
    expect(page.get_by_text("which pairs of cities earn the most?").locator("visible=true")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="boarding_rate").first).to_contain_text("Segments boarded over")
    page.screenshot(path=tmp_path / "model.png")

    page.get_by_role("link", name="Overview").first.click()
    page.locator("[ng-click='onLauncherClick()']").click()
    page.wait_for_function("() => window.graph?.nodes().length > 20 && !graph.animated()")
    colours = page.evaluate("Object.fromEntries(graph.nodes().map(n => [n.data('name'), n.data('node_color')]))")
    assert len({colours[name] for name in ("stg_bookings", "ods_bookings", "dim_routes", "sales_report")}) == 4
    page.screenshot(path=tmp_path / "lineage.png", animations="disabled")


def test_a_users_project_gets_one_static_file_in_which_text_stays_text(page, warehouse, tmp_path):
    project, file = tmp_path / "shop", tmp_path / "public" / "index.html"
    warehouse.strata("init", project)
    awkward = "Ends with </script><script>console.error(1)</script> <!-- and goes on"
    (project / "models" / "orders.sql").write_text("select 1 as id")
    (project / "models" / "orders.yml").write_text(json.dumps({"models": [{"name": "orders", "description": awkward}]}))
    places = {"DBT_TARGET_PATH": "target", "DBT_PROJECT_DIR": str(project), "DBT_PROFILES_DIR": str(project)}
    warehouse.strata("docs", "--output", file, STRATA_HOME=str(project / "data"), **places)

    page.goto(file.as_uri())
    expect(page.get_by_role("heading", name="shop_warehouse")).to_be_visible()
    page.goto(f"{file.as_uri()}#!/model/model.shop_warehouse.orders")
    expect(page.get_by_text("and goes on").locator("visible=true")).to_contain_text("</script>")


def test_a_port_that_is_taken_is_refused(warehouse):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "Choose another with --port" in warehouse.strata("docs", "--port", taken.getsockname()[1], ok=False).output
        )
